"""When a league's day starts is said only where a date would surprise."""

from datetime import UTC, datetime

import pytest

from tests.crew import Crew
from tests.markup import words

LISTS = ["games/", "days/2026-03-10/", "kings/2026-03-09/"]
OTHERS = ["table/", "activity/", "how-to-play/"]
COUNTS = "A game before 06:00 counts for the day before."


@pytest.fixture
def crew(clock, db):
    return Crew(week_start_hour=6)


def saying(sentence, crew, member, paths):
    return [path for path in paths if sentence in words(member.get(crew.page(path)).text)]


def test_nothing_is_said_while_every_date_is_the_calendars(crew, member):
    game = crew.play("Ash Bo", "Bo", "2026-03-10T21:00")
    paths = [*LISTS, *OTHERS, f"games/{game.uuid}/"]
    for sentence in ("counts for", "it is still"):
        assert saying(sentence, crew, member, paths) == []


def test_a_game_after_midnight_is_explained_where_it_is_shown_with_its_day(crew, member):
    game = crew.play("Ash Bo", "Bo", "2026-03-11T02:00")
    assert saying(COUNTS, crew, member, [*LISTS, *OTHERS, "days/2026-03-11/"]) == LISTS
    own_page = words(member.get(crew.page(f"games/{game.uuid}/")).text)
    assert "This game counts for Tue 10 Mar, because a day starts at 06:00." in own_page


def test_after_midnight_pages_that_are_still_on_yesterday_say_so(clock, crew, member):
    paths = ["games/", "days/2026-03-15/", "table/"]
    others = ["days/2026-03-14/", "table/?period=month", "table/?period=all"]
    still = "In this league it is still Sunday, until 06:00."
    clock.move_to(datetime(2026, 3, 15, 23, tzinfo=UTC))
    crew.play("Ash Bo", "Bo")
    assert saying(still, crew, member, paths) == []
    clock.move_to(datetime(2026, 3, 16, 1, tzinfo=UTC))
    assert saying(still, crew, member, paths + others) == paths
