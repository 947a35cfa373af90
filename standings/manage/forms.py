from django import forms

from spoofleague.leagues.forms import CROWN_RULES, WeekForm
from spoofleague.leagues.house_rules import MAX_COINS
from spoofleague.leagues.models import CallingOrder
from spoofleague.web.forms import EditForm


class SettingsForm(EditForm, WeekForm):
    crown_rule = forms.ChoiceField(
        label="The crown goes to",
        choices=CROWN_RULES,
        help_text="Loss rate is the share of games lost. Extra losses are losses more than chance "
        "would give. Past weeks keep their old rule.",
    )
    calling_order = forms.ChoiceField(
        choices=CallingOrder.choices,
        help_text="Who guesses first in each round. Military: the one who guessed last. "
        "Pub: the next player, clockwise.",
    )
    coins = forms.IntegerField(label="Coins each", min_value=1, max_value=MAX_COINS)
    no_gloating = forms.BooleanField(
        required=False, help_text="If you celebrate a right guess, you must play on."
    )
    left_handed = forms.BooleanField(
        label="Left-handed play", required=False, help_text="Coins go in the left hand."
    )
    keeps_tab = forms.BooleanField(
        label="Keep a tab", required=False, help_text="A list of debts: who still owes what."
    )


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league's name", widget=forms.TextInput({"autocomplete": "off"})
    )
