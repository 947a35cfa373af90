from typing import Any

from django import forms

from spoofleague.leagues.calendar import WEEKDAYS
from spoofleague.leagues.models import CrownRule
from spoofleague.leagues.text import NAME_LENGTH, split_names

CROWN_RULES = dict(CrownRule.choices) | {CrownRule.OVER_PAR.value: "Most extra losses"}


class WeekForm(forms.Form):
    """A league's name and calendar, which creating one and changing one both ask for."""

    name = forms.CharField(label="League name", max_length=NAME_LENGTH)
    time_zone = forms.CharField(
        initial="UTC", widget=forms.TextInput({"list": "time-zones", "autocapitalize": "off"})
    )
    week_starts_on = forms.ChoiceField(
        label="A new week starts on", choices=[(d, d.title()) for d in WEEKDAYS], initial="monday"
    )
    week_start_hour = forms.TypedChoiceField(
        label="At", choices=[(h, f"{h:02}:00") for h in range(24)], coerce=int, initial=0
    )


class NewLeagueForm(WeekForm):
    players = forms.CharField(
        required=False,
        help_text="One to a line, or with commas between. You can add more later.",
        widget=forms.Textarea({"rows": 3, "autocapitalize": "words"}),
    )

    def clean_players(self) -> list[str]:
        return split_names(self.cleaned_data["players"])


class PickNameForm(forms.Form):
    player = forms.IntegerField(required=False)
    new_name = forms.CharField(label="Not on the list? Add your name", required=False)
    nameless = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("new_name", "Type your name, or tap it in the list.")
        if self.cleaned_data.get("nameless"):
            self.cleaned_data["new_name"] = ""
        return self.cleaned_data


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Sign-in or recovery code",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=NAME_LENGTH)
    read_only = forms.BooleanField(
        label="Read-only",
        required=False,
        help_text="It can read the league, but can't log a game or change anything.",
    )
