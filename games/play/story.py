"""The rounds of a refereed game, a page at a time."""

from typing import Any

from games.play.rules import Outcome

_ROUNDS_A_PAGE = 100


def page_of_rounds(outcome: Outcome, first: int) -> dict[str, Any]:
    """The rounds from number `first`, and the number with which each other page begins."""
    count = len(outcome.story)
    first = min(max(first, 1), count)
    later = first + _ROUNDS_A_PAGE
    return {
        "rounds": outcome.story[first - 1 : later - 1],
        "final_heat": outcome.story[-1].before.heat,
        "earlier": max(1, first - _ROUNDS_A_PAGE) if first > 1 else None,
        "later": later if later <= count else None,
        "last_page": count - (count - 1) % _ROUNDS_A_PAGE,
    }
