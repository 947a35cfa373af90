"""What a step may choose. There is little of each, so that ties and coincidences are common.

A player or a game is chosen by its place among those that the league has by then.
"""

from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from tests.model.naive_rules import WEEKDAYS


def one_of(*values):
    return st.sampled_from(values)


def sometimes(strategy):
    return st.none() | strategy


def pick(things, place):
    things = list(things)
    return things[place % len(things)]


NAMES = ["Di", "Bo", "Cy", "Ash"]  # so that the order by name is not the order of adding
NEWCOMERS = ["Zed", "Abe", "Mo"]
PLACE = one_of(*range(12))
RARELY = one_of(False, False, False, True)
PHONE = one_of("owner", "member")

# The clocks change on 8 March and 1 November in Chicago, 29 March and 25 October in London, and
# 5 April in Auckland.
START = one_of(
    datetime(2026, 3, 10, 12, tzinfo=UTC),
    datetime(2026, 3, 2, 3, tzinfo=UTC),
    datetime(2026, 3, 29, 0, tzinfo=UTC),
    datetime(2026, 4, 2, 18, tzinfo=UTC),
    datetime(2026, 10, 26, 9, tzinfo=UTC),
    datetime(2026, 12, 31, 21, tzinfo=UTC),
)
RULE = one_of("loss_rate", "over_par", "most_losses")
_CALENDAR = {
    "week_starts_on": one_of(*WEEKDAYS),
    "time_zone": one_of("UTC", "America/Chicago", "Europe/London", "Pacific/Auckland"),
    "week_start_hour": one_of(0, 1, 2, 6, 12, 23),
}
CALENDAR = st.fixed_dictionaries(_CALENDAR)
CALENDAR_CHANGE = st.one_of(
    CALENDAR, *(st.fixed_dictionaries({name: values}) for name, values in _CALENDAR.items())
)
WAIT = one_of(*(timedelta(hours=hours) for hours in (1, 7, 24, 50, 96, 168, 400)))

WHEN = st.one_of(
    st.tuples(st.just("hours ago"), one_of(0, 0, 1, 5, 24, 48)),
    st.tuples(st.just("hours ago"), one_of(*range(60, 400, 24))),
    st.tuples(st.just("seconds into this week"), one_of(0, -1, 3600, -3600, -86400, -300000)),
    st.tuples(st.just("at the time of game"), PLACE),
)
# The first at the table is the stuckee, or the winner of a prize game.
SEATS = st.lists(PLACE, min_size=2, max_size=4)
GAME = st.fixed_dictionaries({"seats": SEATS, "prize": RARELY, "when": WHEN})
_STAKES = {
    "stake": one_of("", "soda", "chips"),
    "amount": one_of(None, "1.50", "2.00"),
    "note": one_of("", "close one"),
}
STAKES = st.fixed_dictionaries(_STAKES)
STAKES_CHANGE = st.fixed_dictionaries({}, optional=_STAKES)
TOTALS = st.tuples(one_of(0, 1, 2, 40), one_of(0, 1, 9))
# A league starts with a past, so that its first re-cut already has rules and kings to move,
# and it has a sheet to mend or undo.
_LAST_WEEKS = st.tuples(st.just("seconds into this week"), one_of(-1, -86400, -500000, -700000))
_PAST_GAME = st.fixed_dictionaries({"seats": SEATS, "prize": RARELY, "when": _LAST_WEEKS})
PAST = st.fixed_dictionaries(
    {
        "copied_king": sometimes(PLACE),
        "games": st.lists(_PAST_GAME, max_size=4),
        "sheet": st.lists(_PAST_GAME, max_size=2),
        "former_guest": sometimes(PLACE),
        "next_rule": PLACE,
        "named_king": sometimes(PLACE),
    }
)
