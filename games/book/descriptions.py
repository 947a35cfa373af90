"""Games and their changes, in words."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import takewhile
from typing import Any

from django.template.defaultfilters import pluralize

from games.activity.services import worded
from games.models import Action, Activity, Kind
from spoofleague.leagues.roster import Roster
from spoofleague.leagues.text import scrub_json
from spoofleague.web.sentences import Sentence, TypedNames, typed
from spoofleague.web.tags import when

_ROUNDS_SHOWN = 20
_NAMES_OF_A_RENAME = ("was", "now")


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str

    @property
    def label(self) -> str:
        """`what` is the API's name for it."""
        return "Finishing order" if self.what == "Order out" else self.what


_WHAT_AN_AMOUNT_IS = "An amount is from 0 to 999,999.99, with at most two decimals, such as 2.50."
# By the codes with which the form's field and the API's refuse one.
AMOUNT_ERRORS = dict.fromkeys(
    [
        "invalid",
        "min_value",
        "max_digits",
        "max_whole_digits",
        "max_decimal_places",
        "max_string_length",
    ],
    _WHAT_AN_AMOUNT_IS,
)


def amount_of(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2)


def cents_of(amount: Decimal | None) -> int | None:
    return None if amount is None else int(amount * 100)


def _in_words(snapshot: dict[str, Any], roster: Roster) -> dict[str, str]:
    """With people's own words marked, for a `Sentence`."""
    name = TypedNames(roster.names)

    def names(players: list[int] | None) -> str:
        return ", ".join(name[player] for player in players or ())

    def told(round_: dict[str, Any]) -> str:
        if "left_out" in round_:
            return f"… {round_['left_out']:,} round{pluralize(round_['left_out'])} …"
        out = name[round_["out"]] if round_["out"] else "miss"
        gloated = f"{name[round_['gloated']]} gloated" if "gloated" in round_ else out
        calls = "-".join(map(str, round_.get("calls", ())))
        return " ".join(
            filter(None, [gloated, calls, f"={round_['total']}" if "total" in round_ else ""])
        )

    house = [rule.replace("_", " ") for rule in ("no_gloating", "left_handed") if snapshot[rule]]
    verb = "won the prize" if snapshot["kind"] == Kind.PRIZE else "was stuck"
    coins = f"{snapshot['coins']} coin{pluralize(snapshot['coins'])}"
    return {
        "Result": f"{name[snapshot['decided']]} {verb}",
        "Players": names(snapshot["lineup"]),
        "Time": when(datetime.fromisoformat(snapshot["played_at"])),
        "Stake": typed(snapshot["stake"]),
        "Amount": str(amount_of(snapshot["amount_cents"]) or ""),
        "Note": typed(snapshot["note"]),
        "Order out": names(snapshot["out_order"]),
        "Rules": ", ".join([snapshot["calling_order"], coins, *house]),
        "First caller": typed(roster.names.get(snapshot["first_caller"], "")),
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
    return [
        Difference(what, Sentence(before[what]), Sentence(after[what]))
        for what in before
        if before[what] != after[what]
    ]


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
        details = scrub_json(entry.details, typed)
        details |= {key: typed(details[key]) for key in _NAMES_OF_A_RENAME if key in details}
        return Sentence(worded(entry.action, details, TypedNames(roster.own_names)))
    if not entry.after:
        return entry.summary
    words = _in_words(entry.after, roster)
    return Sentence(f"{words['Result']}, at a table of {words['Players']}.")
