from django import forms

from spoofleague.forms import EditForm
from spoofleague.leagues.forms import WeekForm
from spoofleague.leagues.house_rules import MAX_COINS
from spoofleague.leagues.models import CallingOrder, CrownRule


class SettingsForm(EditForm, WeekForm):
    crown_rule = forms.ChoiceField(
        label="The crown goes to",
        choices=CrownRule.choices,
        help_text="Finished weeks keep the rule that they were decided by.",
    )
    calling_order = forms.ChoiceField(
        choices=CallingOrder.choices,
        help_text="Military: the last caller goes first next round. Pub: it moves on clockwise.",
    )
    coins = forms.IntegerField(label="Coins each", min_value=1, max_value=MAX_COINS)
    no_gloating = forms.BooleanField(
        required=False, help_text="Celebrate going out, and you are put back in."
    )
    left_handed = forms.BooleanField(label="Left-handed play", required=False)
    keeps_tab = forms.BooleanField(
        label="Keep a tab", required=False, help_text="Lists the forfeits that are still owed."
    )


class MergeForm(forms.Form):
    into = forms.IntegerField()


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league's name", widget=forms.TextInput({"autocomplete": "off"})
    )
