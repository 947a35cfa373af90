"""Form, movement, absences and the columns of the leaderboard's page."""

import re
from datetime import date, timedelta

import pytest

from games.book.corrections import void_game
from games.players.services import update_player
from spoofleague.leagues.roster import add_players, roster_changed
from standings.leaderboard.absences import absences_in
from standings.leaderboard.lines import Lines
from standings.leaderboard.queries import table_for
from standings.manage.league_settings import update_league
from standings.models import Tally
from standings.rules.periods import Period
from standings.rules.tallies import Facet
from tests.markup import squeezed, words
from tests.standings.tab.test_tab import work_of

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def found(crew, member):
    def by_name(pattern, path="table/"):
        """What each line that matches the pattern has there."""
        lines = re.findall(r"<tr class=.*?</tr>", squeezed(member.get(crew.page(path))))
        matches = {re.search("<bdi>(.*?)<", line)[1]: re.search(pattern, line) for line in lines}
        return {name: match[1] for name, match in matches.items() if match}

    return by_name


FORM = r'oldest first: ([^"]*)'
MOVE = r'class="move [^>]*?(?:aria-label="|>)([^"<]+)'
LOOK = r'^<tr class="(leader|bottom|absent)'
ALL_TIME = "table/?period=all"


def carry(crew, name, wins, losses):
    crew.league.players.filter(name=name).update(carried_wins=wins, carried_losses=losses)
    roster_changed(crew.league)


def absences(crew, kind="all"):
    league = crew.league
    table = table_for(league, Period.around(kind, league.today, league.calendar))
    names = dict(league.players.values_list("pk", "name"))
    return {names[player]: absence.note for player, absence in absences_in(league, table).items()}


def test_form_is_the_last_five_results_within_the_period(crew, found):
    for day, loser in [(2, "Ash"), (3, "Ash"), (4, "Bo"), (5, "Ash"), (9, "Bo"), (10, "Ash")]:
        crew.play("Ash Bo", loser, f"2026-03-{day:02}T20:00")
    assert found(FORM) == {"Ash": "won, lost", "Bo": "lost, won"}
    assert found(FORM, ALL_TIME)["Ash"] == "lost, won, lost, won, lost"
    assert found(FORM, "kings/2026-03-02/")["Ash"] == "lost, lost, won, lost"


def test_form_follows_the_order_of_play_and_skips_voided_games(crew, found):
    crew.play("Ash Bo", "Ash", "2026-03-10T21:00")
    crew.play("Ash Bo", "Bo", "2026-03-10T20:00")
    void_game(crew.league, crew.play("Ash Bo", "Bo").uuid)
    assert found(FORM)["Ash"] == "won, lost"


def test_movement_is_the_change_of_rank_on_the_latest_day_with_games(crew, member, found):
    for loser in ("Bo", "Cy", "Cy", "Di", "Di", "Di"):
        crew.play("Ash Bo Cy Di", loser, "2026-03-09T20:00")
    assert found(MOVE) == {}
    for table in ("Ash Bo Cy", "Ash Bo Cy", "Ash Bo Cy Eve"):
        crew.play(table, "Ash", "2026-03-10T20:00")
    void_game(crew.league, crew.play("Ash Bo", "Bo").uuid)
    assert found(MOVE) == {
        "Bo": "Up 1 place",
        "Cy": "Up 1 place",
        "Ash": "Down 2 places",
        "Di": "Same place",
        "Eve": "New",
    }
    assert "Places gained or lost on Tue 10 Mar" in words(member.get(crew.page("table/")).text)


def test_no_movement_is_shown_when_nobody_has_moved(crew, found):
    for day in (9, 10):
        crew.play("Ash Bo", "Bo", f"2026-03-{day:02}T20:00")
    assert found(MOVE) == {}


def test_carried_totals_are_where_the_first_days_movement_starts(crew, found):
    carry(crew, "Ash", 2, 1)
    carry(crew, "Bo", 2, 2)
    crew.play("Ash Bo", "Ash")
    assert found(MOVE, ALL_TIME) == {"Bo": "Up 1 place", "Ash": "Down 1 place"}


def test_a_guest_has_form_but_no_movement_and_is_neither_top_nor_bottom(crew, found):
    add_players(crew.league, ["Zed"], guest=True)
    crew.play("Ash Bo Zed", "Ash", "2026-03-09T20:00")
    for loser in ("Bo", "Bo", "Zed", "Zed", "Zed"):
        crew.play("Ash Bo Zed", loser)
    assert [sorted(found(what)) for what in (FORM, MOVE)] == [["Ash", "Bo", "Zed"], ["Ash", "Bo"]]
    assert found(LOOK) == {"Ash": "leader", "Bo": "bottom"}


def test_the_bottom_is_the_worst_record_and_not_the_last_line(crew, found):
    for table in ("Ash Bo", "Ash Bo", "Ash Bo", "Ash Bo Cy"):
        crew.play(table, "Bo")
    assert list(crew.records()) == ["Ash", "Bo", "Cy"]
    assert found(LOOK) == {"Ash": "leader", "Bo": "bottom"}
    assert list(found("(Worst record)")) == ["Bo"]


@pytest.mark.parametrize("rule", ["loss_rate", "over_par", "most_losses"])
def test_extra_losses_are_shown_only_when_they_are_the_crown_rule(crew, member, rule):
    update_league(crew.league, {"crown_rule": rule})
    crew.play("Ash Bo", "Bo")
    page = words(member.get(crew.page("table/")).text)
    assert ["extra losses" in page.lower(), "+0.5" in page] == [rule == "over_par"] * 2
    assert crew.get("standings/")["rows"][1]["over_par"] == 0.5


def test_somebody_who_left_long_ago_keeps_their_rank_and_is_marked(crew, found):
    crew.play("Ash Bo", "Bo", "2025-03-20T20:00")
    crew.play("Bo Cy", "Bo", "2026-03-10T20:00")
    crew.play("Bo Cy", "Cy")
    assert list(crew.records(period="all")) == ["Ash", "Cy", "Bo"]
    assert found("<small>(Last played.*?)<", ALL_TIME) == {"Ash": "Last played Mar 2025"}
    assert found(LOOK, ALL_TIME) == {"Ash": "absent", "Cy": "leader", "Bo": "bottom"}


@pytest.mark.parametrize(("days", "absent"), [(90, []), (91, ["Ash"])])
def test_long_ago_is_measured_to_the_leagues_latest_game(crew, days, absent):
    crew.play("Ash Bo", "Bo", "2025-01-01T20:00")
    crew.play("Bo Cy", "Bo", f"{date(2025, 1, 1) + timedelta(days)}T20:00")
    assert list(absences(crew)) == absent


def test_an_archived_player_is_marked_at_once_but_only_for_all_time(crew):
    crew.play("Ash Bo", "Bo")
    update_player(crew.league, crew.id("Ash"), {"archived": True}, crew.owner)
    assert (absences(crew), absences(crew, "year")) == ({"Ash": "Last played Mar 2026"}, {})


def test_carried_totals_alone_are_marked_once_the_league_has_long_played_on(crew):
    carry(crew, "Flo", 30, 1)
    assert absences(crew) == {}
    crew.play("Ash Bo", "Bo")
    assert absences(crew) == {}
    crew.play("Ash Bo", "Bo", "2025-10-01T20:00")
    assert absences(crew) == {"Flo": "No games since the whiteboard"}


def test_the_lines_cost_the_same_however_many_days_have_games(crew):
    class Reader:
        status_code = 200

        def get(self, _):
            Lines(league, table)
            return self

    for day in range(1, 8):
        crew.play("Ash Bo", "Bo", f"2026-03-{day:02}T20:00")
    league = crew.league
    table = table_for(league, Period("all"))
    few = work_of(Reader(), "")
    figures = {"played": 1, "losses": 0, "par": 0, "balance": 0, "form": "W"}
    Tally.objects.bulk_create(
        Tally(league=league, player_id=player, facet=Facet.DAY, key=key, **figures)
        for player in crew.ids("Ash Bo")
        for key in range(date(2020, 1, 1).toordinal(), date(2026, 1, 1).toordinal())
    )
    queries, steps = work_of(Reader(), "")
    assert queries == few[0]
    assert steps <= few[1] * 1.1
