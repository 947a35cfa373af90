from datetime import datetime
from typing import Any

from django import forms

from games.describing import amount_of, cents_of
from games.models import Activity, Game, Kind
from games.players import GRADES
from spoofleague.leagues.models import League
from spoofleague.leagues.text import NAME_LENGTH, NOTE_LENGTH

MINUTE = "%Y-%m-%dT%H:%M"


class ListField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Any]:
        return [item for item in value or () if item]


class PlayersField(ListField):
    def to_python(self, value: Any) -> list[Any]:
        return [forms.IntegerField().clean(item) for item in super().to_python(value)]


class WallClockField(forms.Field):
    """A local time, left without a zone: the league's calendar decides which instant it is."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format=MINUTE)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.fromisoformat(value) if value else None
        except ValueError:
            raise forms.ValidationError(
                "Give a date and a time, such as 2026-03-04T22:15."
            ) from None


class GameForm(forms.Form):
    players = PlayersField(required=False)
    newcomers = ListField(required=False)
    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.FORFEIT, required=False)
    decided = forms.IntegerField(required=False)
    out_order = PlayersField(required=False)
    stake = forms.CharField(
        required=False,
        widget=forms.TextInput({"placeholder": "soda run", "maxlength": NOTE_LENGTH}),
    )
    amount = forms.DecimalField(
        label="Amount, to each player", required=False, min_value=0, max_digits=8, decimal_places=2
    )
    note = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 2, "maxlength": NOTE_LENGTH})
    )
    played_at = WallClockField(label="Played at", required=False)

    def draft_fields(self) -> dict[str, Any]:
        said = {f: self.cleaned_data[f] for f in GameForm.base_fields}
        said["kind"] = said["kind"] or Kind.FORFEIT.value
        said["winner" if said["kind"] == Kind.PRIZE else "loser"] = said.pop("decided")
        said["amount_cents"] = cents_of(said.pop("amount"))
        return said


class LogForm(GameForm):
    id = forms.UUIDField(widget=forms.HiddenInput)


class CorrectionForm(GameForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)

    @staticmethod
    def initial_for(league: League, game: Game) -> dict[str, Any]:
        local = game.played_at.astimezone(league.calendar.zone)
        return {
            **{f: getattr(game, f) for f in ("revision", "kind", "decided", "stake", "note")},
            "players": game.lineup,
            "out_order": game.out_order or [],
            "amount": amount_of(game.amount_cents),
            "played_at": local.replace(second=0, microsecond=0, tzinfo=None),
        }

    def changes(self) -> dict[str, Any]:
        """Leaves alone what the form shows only roughly: the seconds, and the order of seats."""
        changes, shown = self.draft_fields(), self.initial
        if changes["played_at"] in (None, shown["played_at"]):
            del changes["played_at"]
        if changes["out_order"] == shown["out_order"]:
            del changes["out_order"]
        if changes["stake"] == shown["stake"].replace("\n", ""):
            del changes["stake"]
        seats = {player: seat for seat, player in enumerate(shown["players"])}
        changes["players"].sort(key=lambda player: seats.get(player, len(seats)))
        return changes

    def carried_over(self, league: League, game: Game, theirs: list[Activity]) -> "CorrectionForm":
        """This edit on top of somebody else's: what it left alone takes their values."""
        now = self.initial_for(league, game)
        snapshot = next((entry.before for entry in reversed(theirs) if entry.before), None)
        seen = now
        if snapshot:
            played_at = datetime.fromisoformat(snapshot["played_at"])
            seen = self.initial_for(league, Game(**snapshot | {"played_at": played_at}))
        typed = self.cleaned_data
        mine = {field: value for field, value in typed.items() if value != seen.get(field)}
        if set(typed["players"]) == set(seen["players"]):
            mine.pop("players", None)
        return CorrectionForm(initial=now | mine | {"revision": game.revision})


class NewPlayerForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)


class PlayerForm(NewPlayerForm):
    grade = forms.IntegerField(
        required=False,
        min_value=GRADES[0],
        max_value=GRADES[1],
        help_text="Optional. In military order the highest grade calls first, then the eldest.",
    )
    born = forms.DateField(
        label="Date of birth",
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text="Optional. Only this player and the owners can see it.",
    )
    archived = forms.BooleanField(
        required=False, help_text="Hidden from the log screen. Their games and crowns stand."
    )
