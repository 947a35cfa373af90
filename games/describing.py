"""Games and their changes, in words."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import takewhile
from typing import Any

from django.template.defaultfilters import pluralize

from games.activity import worded
from games.models import Action, Activity, Kind
from spoofleague.leagues.roster import Roster
from spoofleague.templatetags.site import when

_ROUNDS_SHOWN = 20


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str

    @property
    def label(self) -> str:
        """`what` is the API's name for it."""
        return "Finishing order" if self.what == "Order out" else self.what


def amount_of(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2)


def cents_of(amount: Decimal | None) -> int | None:
    return None if amount is None else int(amount * 100)


def _in_words(snapshot: dict[str, Any], roster: Roster) -> dict[str, str]:
    def names(players: list[int] | None) -> str:
        return ", ".join(roster[player].name for player in players or ())

    def told(round_: dict[str, Any]) -> str:
        if "left_out" in round_:
            return f"… {round_['left_out']:,} round{pluralize(round_['left_out'])} …"
        out = roster[round_["out"]].name if round_["out"] else "miss"
        gloated = f"{roster[round_['gloated']].name} gloated" if "gloated" in round_ else out
        calls = "-".join(map(str, round_.get("calls", ())))
        return " ".join(
            filter(None, [gloated, calls, f"={round_['total']}" if "total" in round_ else ""])
        )

    house = [rule.replace("_", " ") for rule in ("no_gloating", "left_handed") if snapshot[rule]]
    verb = "won the prize" if snapshot["kind"] == Kind.PRIZE else "was stuck"
    return {
        "Result": f"{roster[snapshot['decided']].name} {verb}",
        "Players": names(snapshot["lineup"]),
        "Time": when(datetime.fromisoformat(snapshot["played_at"])),
        "Stake": snapshot["stake"],
        "Amount": str(amount_of(snapshot["amount_cents"]) or ""),
        "Note": snapshot["note"],
        "Order out": names(snapshot["out_order"]),
        "Rules": ", ".join([snapshot["calling_order"], f"{snapshot['coins']} coins", *house]),
        "First caller": roster.names.get(snapshot["first_caller"], ""),
        "Rounds": "; ".join(map(told, snapshot["rounds"] or ())),
    }


def abridged(entry: Activity) -> Activity:
    """For showing, not for saving: of a long game, keep the rounds from the first that changed."""
    snapshots = [snapshot for snapshot in (entry.before, entry.after) if snapshot]
    stories = [snapshot["rounds"] or [] for snapshot in snapshots]
    if max(map(len, stories), default=0) <= _ROUNDS_SHOWN:
        return entry
    same = len(list(takewhile(lambda pair: pair[0] == pair[-1], zip(*stories, strict=False))))
    for snapshot, rounds in zip(snapshots, stories, strict=True):
        shown = rounds[same : same + _ROUNDS_SHOWN]
        snapshot["rounds"] = [*_gap(same), *shown, *_gap(len(rounds) - same - len(shown))]
    return entry


def _gap(rounds: int) -> list[dict[str, int]]:
    return [{"left_out": rounds}] if rounds else []


def differences(entry: Activity, roster: Roster) -> list[Difference]:
    if not (entry.before and entry.after):
        return []
    before, after = _in_words(entry.before, roster), _in_words(entry.after, roster)
    return [Difference(k, before[k], after[k]) for k in before if before[k] != after[k]]


def other_name(entry: Activity, roster: Roster) -> tuple[str, str] | None:
    """("as", a name) if its author wore that name for it, and goes by another now. ("was", a name)
    if they left that name for the one whose player they then changed."""
    left = entry.details.get("left") if entry.action == Action.PLAYER and entry.details else None
    word, player = ("as", entry.as_player) if entry.as_player else ("was", left)
    if not (entry.by and player) or roster[player].pk == entry.by.player_id:
        return None
    return word, roster[player].name


def summary_of(entry: Activity, roster: Roster) -> str:
    if entry.details:
        return worded(entry.action, entry.details, roster.own_names)
    if not entry.after:
        return entry.summary
    words = _in_words(entry.after, roster)
    return f"{words['Result']}, at a table of {words['Players']}."
