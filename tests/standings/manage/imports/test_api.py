import json
import re

import pytest

from games.models import Game
from spoofleague.leagues.roster import roster_of
from standings.crowns.signals import king_changed
from tests.crew import Crew
from tests.games.imports.files import (
    SAME_FIVE_GAMES,
    THEIR_RECORDS,
    answers_for,
    attached,
    counts,
    sample,
    send,
)

HEADER = "date,players,loser\n"
FIVE = sample("players-and-loser.csv")


def names(crew):
    return [player.name for player in roster_of(crew.league).players]


def times(crew):
    return [game["played_at"] for game in crew.get("games/")["results"]]


@pytest.mark.parametrize("name", SAME_FIVE_GAMES)
def test_each_sample_gives_its_table_and_crowns_and_adds_nothing_the_second_time(db, name):
    crew = Crew(players=[])
    assert counts(send(crew, sample(name), **answers_for(name))) == (5, 0, 0)
    assert counts(send(crew, sample(name))) == (0, 5, 0)
    assert crew.records(period="all") == THEIR_RECORDS
    assert crew.kings() == {"2026-03-16": "Ash", "2026-03-02": "Zoë"}


def test_a_dry_run_reports_and_saves_nothing(crew):
    version = crew.league.version
    reply = send(crew, FIVE, dry_run=True)
    assert counts(reply) == (5, 0, 0)
    assert reply.json()["new_players"] == ["Zoë"]
    assert (crew.league.version, Game.objects.count()) == (version, 0)


def test_bad_rows_are_all_named_and_nothing_is_saved(db):
    crew = Crew(players=[])
    reply = send(crew, sample("refuse-bad-rows.csv"))
    assert reply.status_code == 400
    causes = ["3: .*not among", "4: .*twice", "5: .*from 2", "6: .*future", "7: .*no such date"]
    for cause, message in zip(causes, reply.json()["file"][:-1], strict=True):
        assert re.match(f"Row {cause}", message)
    assert (Game.objects.count(), names(crew), crew.league.imports.count()) == (0, [], 0)


def test_bad_rows_can_be_skipped_on_purpose_and_bring_no_players(db):
    crew = Crew(players=[])
    reply = send(crew, sample("refuse-bad-rows.csv"), skip_bad_rows=True)
    assert counts(reply) == (1, 0, 5)
    assert [skipped["row"] for skipped in reply.json()["skipped"]] == [3, 4, 5, 6, 7]
    assert names(crew) == ["Ash", "Bo"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"2026-03-02,Ash/{'x' * 41},Ash", "at most 40"),
        ("2026-03-02,Ash/B\x1b[0m,Ash", "control characters"),
        (f"2026-03-02,Ash/Bo,Ash,{'x' * 501}", "at most 500"),
        ("0001-01-01,Ash/Bo,Ash", "1950"),
        ("1949-06-01,Ash/Bo,Ash", "1950"),
        ("9999-12-31T23:59-23:00,Ash/Bo,Ash", "between 1950 and now"),
    ],
    ids=["long name", "control", "long note", "year 1", "1949", "year 9999"],
)
def test_imported_games_pass_the_same_checks_as_any_other(crew, row, cause):
    assert cause in send(crew, f"date,players,loser,note\n{row}").json()["file"][0]


def test_ambiguous_dates_are_asked_about_by_field(crew):
    reply = send(crew, sample("ask-ambiguous-dates.csv"), skip_bad_rows=True)
    assert (reply.status_code, list(reply.json())) == (400, ["date_order"])
    assert counts(send(crew, sample("ask-ambiguous-dates.csv"), date_order="mdy")) == (2, 0, 0)
    assert [time[:10] for time in times(crew)] == ["2026-05-04", "2026-03-04"]


@pytest.mark.parametrize(
    ("hour", "day", "meant"),
    [
        (6, "2026-03-08", "2026-03-08T12:00:00-05:00"),
        (18, "2026-03-02", "2026-03-02T18:00:00-06:00"),
        (6, "2026-03-11", "2026-03-11T07:00:"),
    ],
)
def test_a_date_with_no_time_is_at_noon_or_the_start_hour_and_never_after_now(
    clock, db, hour, day, meant
):
    crew = Crew(time_zone="America/Chicago", week_start_hour=hour)
    send(crew, f"{HEADER}{day},Ash/Bo,Bo")
    assert times(crew)[0].startswith(meant)
    clock.shift(6 * 3600)
    assert counts(send(crew, f"{HEADER}{day},Ash/Bo,Bo")) == (0, 1, 0)


def test_a_league_day_that_has_not_begun_is_in_the_future(clock, db):
    reply = send(Crew(week_start_hour=18), f"{HEADER}2026-03-11,Ash/Bo,Bo")
    assert "future" in reply.json()["file"][0]


def test_a_sheet_with_new_rows_adds_only_those_even_if_one_is_another_rematch(crew):
    send(crew, FIVE)
    longer = FIVE + '2026-03-02,"Ash, Bo, Zoë",Zoë\n2026-03-19,Di/Bo,Di\n'.encode()
    assert counts(send(crew, longer)) == (2, 5, 0)


def test_a_row_mended_in_the_sheet_gets_a_notice_and_a_sheet_that_grew_does_not(crew):
    send(crew, FIVE)
    assert send(crew, FIVE + b"2026-03-18,Di/Bo,Di\n", dry_run=True).json()["notices"] == []
    [notice] = send(crew, FIVE.replace(b'"Di, Bo",Bo', b'"Di, Bo",Di')).json()["notices"]
    assert "1 row may be a game that the league already has" in notice


def test_the_same_games_in_another_layout_add_nothing(crew):
    send(crew, FIVE)
    assert counts(send(crew, sample("row-per-player.csv"))) == (0, 5, 0)


def test_importing_again_undoes_no_void_and_no_renaming(crew):
    send(crew, FIVE)
    crew.api.delete(crew.route(f"games/{Game.objects.first().uuid}/"))
    crew.api.patch(crew.route(f"players/{crew.id('Zoë')}/"), {"name": "Zed"}, format="json")
    crew.api.patch(crew.route(), {"time_zone": "Asia/Tokyo"}, format="json")
    assert counts(send(crew, FIVE)) == (0, 5, 0)
    assert (len(times(crew)), "Zoë" in names(crew)) == (4, False)


def test_a_game_logged_by_hand_stands_for_one_row(crew):
    crew.play("Ash Bo", loser="Bo", at="2026-03-02T20:00")
    sheet = HEADER + "2026-03-02 20:00,Bo/Ash,Bo\n" * 2
    assert counts(send(crew, sheet)) == (1, 1, 0)
    assert counts(send(crew, sheet)) == (0, 2, 0)


@pytest.mark.parametrize("is_same", [True, False])
def test_a_name_like_a_players_is_asked_about(db, is_same):
    crew = Crew(players=["Zoe"])
    reply = send(crew, FIVE)
    assert (reply.status_code, list(reply.json())) == (400, ["name:zoë"])
    assert counts(send(crew, FIVE, **{"name:zoë": crew.id("Zoe") if is_same else "new"}))[0] == 5
    assert crew.records(period="all")["Zoe" if is_same else "Zoë"] == (4, 2)


def test_two_new_names_that_look_alike_get_a_notice_and_can_be_joined(crew):
    sheet = f"{HEADER}2026-03-02,Ash/Zoë,Ash\n2026-03-03,Ash/Zoe,Ash"
    assert "look alike" in send(crew, sheet, dry_run=True).json()["notices"][0]
    assert send(crew, sheet, **{"name:zoe": "same"}).json()["new_players"] == ["Zoë"]


def test_plays_that_are_not_spoof_are_listed_and_stop_nothing(crew):
    export = json.loads(sample("bg-stats.json"))
    export["plays"][1]["ignored"] = True
    assert counts(send(crew, json.dumps(export))) == (4, 0, 1)


def test_imported_games_owe_nothing_and_announce_nothing(db):
    crew, heard = Crew(keeps_tab=True), []

    def listen(**news):
        heard.append(news)

    king_changed.connect(listen)
    send(crew, "date,1st,2nd,3rd,stake,amount\n2026-03-02,Di,Ash,Bo,soda run,2.5")
    king_changed.disconnect(listen)
    game = Game.objects.get()
    assert (game.stake, game.amount_cents, game.owed, heard) == ("soda run", 250, None, [])
    assert game.out_order == crew.ids("Di Ash")


def test_too_many_players_are_refused_before_any_is_added(crew):
    reply = send(crew, HEADER + "".join(f"2026-03-02,Ash/P{n},Ash\n" for n in range(500)))
    assert "past 500 players" in reply.json()["file"][0]
    assert len(names(crew)) == 6


def test_the_statuses_of_what_cannot_be_imported(crew):
    route = crew.route("imports/")
    assert send(crew, b"x" * (20 * 2**20 + 1)).status_code == 413
    assert "PDF" in send(crew, b"%PDF-1.7").json()["file"][0]
    assert list(send(crew, b"").json()) == ["file"]
    assert list(send(crew, FIVE, date_order="sideways").json()) == ["date_order"]
    assert list(crew.api.post(route, {}, format="multipart").json()) == ["file"]
    as_member = crew.api_as(crew.member).post(route, {"file": attached(FIVE)}, format="multipart")
    assert as_member.status_code == 403


def test_a_name_that_was_given_to_a_player_is_asked_about_in_the_next_file(crew):
    rows = ["date,players,loser", "2026-03-02,Robert/Ash,Ash", "2026-03-03,Robert/Ash,Ash"]
    send(crew, "\n".join(rows[:2]), **{"name:robert": crew.id("Bo")})
    reply = send(crew, "\n".join(rows))
    assert reply.status_code == 400
    assert "the same person as Bo" in reply.json()["name:robert"][0]
