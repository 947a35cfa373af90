from dataclasses import dataclass
from typing import Any, Self

from django import forms
from django.http import QueryDict

from spoofleague.leagues.calendar import WEEKDAYS
from spoofleague.leagues.models import CallingOrder, CrownRule
from spoofleague.leagues.text import NAME_LENGTH, split_names

CROWN_RULES = dict(CrownRule.choices) | {CrownRule.OVER_PAR.value: "Most extra losses"}

_MORNING = 6  # the hour by which a night is over
# When a crew plays, and the day and hour at which its week then starts.
_WEEK_STARTS = {
    "all_week": ("monday", 0),
    "night_shifts": ("monday", _MORNING),
    **{night: (WEEKDAYS[(n + 1) % 7], _MORNING) for n, night in enumerate(WEEKDAYS)},
}
_EXACT_FIELDS = ("week_starts_on", "week_start_hour")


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
    """Asks when the crew plays. A form that gives the week's exact start instead is taken too."""

    players = forms.CharField(
        required=False,
        help_text="One to a line, or with commas between. You can add more later.",
        widget=forms.Textarea({"rows": 3, "autocapitalize": "words"}),
    )
    plays = forms.ChoiceField(
        label="When do you play?",
        choices=[(when, when) for when in _WEEK_STARTS],
        initial="all_week",
    )
    calling_order = forms.ChoiceField(
        label="Which rules do you play?",
        choices=CallingOrder.choices,
        initial=CallingOrder.PUB,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_exact = any(field in self.data for field in _EXACT_FIELDS)
        self.fields["plays"].required = not self.is_exact
        for field in _EXACT_FIELDS:
            self.fields[field].required = self.is_exact

    def ways_to_play(self) -> list[dict[str, str]]:
        return [
            {
                "value": when,
                "label": when.replace("_", " ").capitalize(),
                "crowned": f"{day.title()} at {hour:02}:00",
            }
            for when, (day, hour) in _WEEK_STARTS.items()
        ]

    def clean_players(self) -> list[str]:
        return split_names(self.cleaned_data["players"])

    def clean_calling_order(self) -> str:
        return self.cleaned_data["calling_order"] or CallingOrder.PUB.value

    def clean(self) -> dict[str, Any]:
        plays = self.cleaned_data.pop("plays", "")
        if plays and not self.is_exact:
            self.cleaned_data.update(zip(_EXACT_FIELDS, _WEEK_STARTS[plays], strict=True))
        return self.cleaned_data


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Sign-in or recovery code",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


@dataclass(frozen=True)
class Ticks:
    """The answer to a list of things to end, each of which has a `leagues/tick.html`."""

    shown: frozenset[str]
    ticked: frozenset[str]

    @classmethod
    def read(cls, sent: QueryDict) -> Self:
        return cls(frozenset(sent.getlist("shown")), frozenset(sent.getlist("end")))

    def ends(self, kind: str, pk: int | str = "", *, unseen: bool = True) -> bool:
        """`unseen` decides for one that the page did not show, such as one made since."""
        name = f"{kind}{pk}"
        return name in self.ticked or (unseen and name not in self.shown)


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=NAME_LENGTH)
    read_only = forms.BooleanField(
        label="Read-only",
        required=False,
        help_text="It can read the league, but can't log a game or change anything.",
    )


class SharedDeviceForm(forms.Form):
    name = forms.CharField(
        label="What is it called?",
        max_length=NAME_LENGTH,
        help_text="History credits its games to this name.",
        widget=forms.TextInput({"placeholder": "e.g. The bar"}),
    )
