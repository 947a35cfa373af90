from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from spoofleague.forms import EditForm
from spoofleague.leagues.forms import WeekForm
from spoofleague.leagues.models import MAX_COINS, CallingOrder, CrownRule, League
from spoofleague.leagues.text import NOTE_LENGTH
from spoofleague.refusals import refuse
from standings.periods import KINDS, Period

DAY_RANGE = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))]


class PeriodForm(forms.Form):
    period = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS], required=False)
    date = forms.DateField(required=False, input_formats=["%Y-%m-%d"], validators=DAY_RANGE)


def period_asked_for(league: League, query: Any) -> Period:
    """The period that `?period=…&date=…` names, on a page or in the API."""
    form = PeriodForm(query)
    if not form.is_valid():
        if "period" in form.errors:
            raise refuse("period", f"The period is one of {', '.join(KINDS)}.")
        raise refuse("date", "The date is a day from 1900 to 2999, such as 2026-03-04.")
    kind, day = form.cleaned_data["period"] or "week", form.cleaned_data["date"] or league.today
    return Period.around(kind, day, league.calendar)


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


class NameKingForm(forms.Form):
    player = forms.IntegerField()
    reason = forms.CharField(
        max_length=NOTE_LENGTH, widget=forms.TextInput({"placeholder": "Lost the spoof-off"})
    )


class MergeForm(forms.Form):
    into = forms.IntegerField()


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league's name", widget=forms.TextInput({"autocomplete": "off"})
    )
