"""A game that is in the book twice, from a phone, a sheet, a mended row or a merge."""

from datetime import timedelta
from decimal import Decimal

import pytest

from games.book.corrections import correct_game, restore_game, tick_off, void_game
from games.book.duplicates import services
from games.book.duplicates.flags import flagged_games
from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.exports.archive.writer import export_league
from standings.manage.imports.services import import_games, undo_import
from standings.manage.merge.services import merge_players
from tests.crew import Crew
from tests.games.imports.files import send
from tests.markup import words
from tests.standings.derived import assert_equals_a_rebuild

SHEET = ["2026-03-02,Ash; Bo,Ash", "2026-03-03,Ash; Bo; Cy,Bo", "2026-03-04,Cy; Di,Di"]


@pytest.fixture
def crew(clock, db):
    return Crew(keeps_tab=True)


def sheet(rows):
    return "\n".join(["date,players,loser", *rows]).encode()


def bring(crew, *rows):
    reply = send(crew, sheet(rows))
    assert reply.status_code == 200, reply.content
    return reply.json()


def settle_all(crew, answer="once"):
    copies = list(flagged_games(crew.league).values_list("uuid", flat=True))
    phone = crew.client_as(crew.member)
    return phone.post(crew.page("duplicates/"), {"answer": answer, "copies": copies}, follow=True)


def flags(crew):
    return sum(game["possible_duplicate"] for game in crew.get("games/", voided=True)["results"])


@pytest.mark.parametrize("phone_first", [True, False])
@pytest.mark.parametrize("played", ["2026-03-03T21:10", "2026-03-04T00:45"])
def test_a_game_on_a_phone_and_in_a_sheet_counts_once_and_keeps_its_debt(crew, phone_first, played):
    steps = [
        lambda: crew.play("Ash Bo", "Bo", played, stake="soda", amount_cents=150),
        lambda: bring(crew, "2026-03-03,Ash; Bo,Bo"),
    ]
    for step in steps[:: 1 if phone_first else -1]:
        step()
    assert (flags(crew), crew.records(period="all")["Bo"]) == (1, (2, 2))
    assert "1 game now counts once." in settle_all(crew).text
    [game] = crew.get("games/")["results"]
    assert (game["played_at"][:16], game["owed"], flags(crew)) == (played, True, 0)
    assert bring(crew, "2026-03-03,Ash; Bo,Bo")["already_there"] == 1
    assert_equals_a_rebuild(crew)


def test_real_rematches_still_count(crew):
    for minute in (10, 15):
        crew.play("Ash Bo", "Bo", f"2026-03-03T21:{minute}")
    crew.play("Ash Bo", "Ash", "2026-03-03T21:20")
    rows = ["2026-03-03,Ash; Bo,Bo"] * 3 + ["2026-03-05,Ash; Bo,Ash"]
    assert send(crew, sheet(rows), dry_run=True).json()["possible_duplicates"] == 2
    bring(crew, *rows)
    settle_all(crew)
    assert crew.records(period="all") == {"Ash": (5, 2), "Bo": (5, 3)}
    assert bring(crew, rows[0], *rows)["possible_duplicates"] == 0


def test_a_game_played_after_the_import_is_not_in_it(clock, crew):
    bring(crew, "2026-03-11,Ash; Bo,Bo")
    clock.shift(timedelta(minutes=5))
    crew.play("Ash Bo", "Bo")
    assert flags(crew) == 0


def test_a_phones_rematch_is_not_a_second_copy_of_the_other_phones_game(crew):
    crew.play("Ash Bo", "Bo")
    for _ in range(2):
        crew.play("Ash Bo", "Bo", by=crew.member)
    settle_all(crew)
    assert crew.records()["Bo"] == (2, 2)


def test_a_game_logged_while_an_import_runs_is_flagged_too(crew):
    def meanwhile(*_):
        crew.play("Ash Bo", "Ash", "2026-03-02T20:00")

    import_games(crew.league, sheet(SHEET), {}, progress=meanwhile)
    assert flags(crew) == 1


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize(
    ("row", "mended"),
    [
        (1, "2026-03-03,Ash; Bo; Cy,Cy"),
        (1, "2026-03-03,Ash; Bo; Eve,Bo"),
        (1, "2026-03-03,Ash; Gus,Gus"),
        (0, "2026-02-02,Ash; Bo,Ash"),
        (2, "2026-03-10,Cy; Di,Di"),
    ],
)
def test_a_mended_row_takes_the_place_of_the_old_one(crew, order, row, mended):
    rows = [*SHEET[:row], mended, *SHEET[row + 1 :]][::order]
    bring(crew, *SHEET[::order])
    assert bring(crew, *rows)["possible_duplicates"] == 1
    settle_all(crew)
    clean = Crew("Clean")
    bring(clean, *rows)
    assert crew.records(period="all") == clean.records(period="all")
    assert crew.kings() == clean.kings()


def test_the_only_row_of_a_sheet_can_be_mended_too(crew):
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    bring(crew, "2026-03-03,Ash; Bo,Ash")
    settle_all(crew)
    assert crew.records(period="all") == {"Bo": (1, 0), "Ash": (1, 1)}


def test_a_sheet_that_drops_its_old_rows_as_it_grows_has_no_duplicates(crew):
    bring(crew, *SHEET)
    assert bring(crew, *SHEET[1:], "2026-03-09,Ash; Bo,Ash")["possible_duplicates"] == 0
    assert bring(crew, "2026-03-10,Cy; Di,Di")["possible_duplicates"] == 0


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("settled", [False, True])
def test_undoing_the_import_that_mended_a_row_brings_the_old_row_back(
    crew, monkeypatch, settled, large
):
    bring(crew, *SHEET)
    before = crew.records(period="all")
    mending = bring(crew, "2026-03-02,Ash; Bo,Bo", *SHEET[1:])
    if settled:
        settle_all(crew)
    if large:
        monkeypatch.setattr("standings.manage.imports.tallies._LARGE_EDIT", 0)
    undo_import(crew.league, mending["id"])
    assert (crew.records(period="all"), flags(crew)) == (before, 0)
    assert_equals_a_rebuild(crew)


def mend_twice(crew):
    return [bring(crew, f"2026-03-03,Ash; Bo; Cy,{loser}")["id"] for loser in ("Ash", "Bo", "Cy")]


def losers(crew):
    return [game["loser"]["name"] for game in crew.get("games/")["results"]]


@pytest.mark.parametrize("settled", [False, True])
@pytest.mark.parametrize(("undone", "loser"), [(0, "Cy"), (1, "Cy"), (2, "Bo")])
def test_of_a_row_mended_twice_the_latest_that_is_left_stays(crew, settled, undone, loser):
    imports = mend_twice(crew)
    if settled:
        settle_all(crew)
    undo_import(crew.league, imports[undone])
    settle_all(crew)
    assert losers(crew) == [loser]


def test_two_copies_are_still_a_pair_when_the_one_that_joined_them_is_undone(crew):
    first = bring(crew, "2026-03-03 20:00,Ash; Bo,Bo")
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    crew.play("Ash Bo", "Bo", "2026-03-03T20:05")
    undo_import(crew.league, first["id"])
    assert flags(crew) == 1


def test_a_row_that_comes_back_is_paired_with_a_game_logged_meanwhile(crew):
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    mending = bring(crew, "2026-03-03,Ash; Bo,Ash")
    settle_all(crew)
    crew.play("Ash Bo", "Bo", "2026-03-03T20:05")
    undo_import(crew.league, mending["id"])
    assert flags(crew) == 1


def test_a_row_that_comes_back_brings_back_a_newcomer_who_was_dropped(crew):
    game = {"players": [crew.id("Eve"), -1], "loser": -1, "newcomers": ["Gus"]}
    logged = crew.api.post(crew.route("games/"), game).json()
    bring(crew, SHEET[0], "2026-03-03,Ash; Gus,Gus")
    mending = bring(crew, SHEET[0], "2026-03-03,Ash; Bo,Bo")
    settle_all(crew)
    crew.api.delete(crew.route(f"games/{logged['id']}/"))
    undo_import(crew.league, mending["id"])
    assert crew.get("players/")["results"][-1]["name"] == "Gus"


def test_games_that_a_merge_makes_alike_are_flagged_and_older_rematches_are_not(crew):
    for players, loser, minute in (("Ash Bo", "Bo", 0), ("Ash Bo", "Bo", 5), ("Ash Cy", "Cy", 6)):
        crew.play(players, loser, f"2026-03-03T20:0{minute}")
    crew.play("Ash Cy", "Cy", "2026-03-03T22:00")
    merge_players(crew.league, crew.id("Cy"), crew.id("Bo"))
    assert flags(crew) == 1
    settle_all(crew)
    assert crew.records(period="all")["Bo"] == (3, 3)


@pytest.mark.parametrize("paid", [False, True])
@pytest.mark.parametrize("with_the_debt", [0, 1], ids=["the first", "the second"])
def test_counting_it_once_keeps_the_stake_amount_note_and_paid_mark_of_either(
    crew, with_the_debt, paid
):
    details = [{"note": "close one"}, {"note": "close one"}]
    details[with_the_debt] = {"stake": "soda", "amount_cents": 150, "note": "on Friday"}
    phones = (crew.owner, crew.member)
    games = [crew.play("Ash Bo", "Bo", by=by, **d) for by, d in zip(phones, details, strict=True)]
    if paid:
        tick_off(crew.league, games[with_the_debt].uuid)
    kept = crew.api.post(crew.route(f"games/{games[1].uuid}/void-copy/")).json()
    assert (kept["stake"], kept["amount"], kept["owed"]) == ("soda", "1.50", not paid)
    assert sorted(kept["note"].split("\n")) == ["close one", "on Friday"]
    balances = [Decimal(row["balance"]) for row in crew.get("tab/")["balances"]]
    assert sum(map(abs, balances)) == (0 if paid else 3)
    assert_equals_a_rebuild(crew)


def test_a_debt_paid_on_one_copy_is_paid(crew):
    games = [crew.play("Ash Bo", "Bo", by=by, stake="soda") for by in (crew.owner, crew.member)]
    tick_off(crew.league, games[1].uuid)
    settle_all(crew)
    assert crew.get("tab/")["results"] == []


def test_a_sheets_stake_is_kept_and_starts_no_debt(crew):
    crew.play("Ash Bo", "Bo", "2026-03-03T20:05")
    send(crew, b"date,players,loser,stake\n2026-03-03,Ash; Bo,Bo,soda")
    settle_all(crew)
    assert [game["stake"] for game in crew.get("games/")["results"]] == ["soda"]
    correct(crew, crew.league.games.get(state="live"), note="at the back table")
    assert crew.get("tab/")["results"] == []
    assert_equals_a_rebuild(crew)


def test_a_copy_of_a_copy_is_counted_once_too(crew):
    bring(crew, "2026-03-03 20:00,Ash; Bo,Bo")
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    crew.play("Ash Bo", "Bo", "2026-03-03T20:05")
    assert flags(crew) == 2
    settle_all(crew)
    assert [game["played_at"][11:16] for game in crew.get("games/")["results"]] == ["20:05"]


def test_more_than_a_page_are_settled_at_once_and_a_second_tap_changes_nothing(
    crew, member, monkeypatch
):
    monkeypatch.setattr(services, "_GAMES_A_STEP", 25)
    days = [f"2026-{month:02}-{day:02}" for month in (1, 2) for day in range(1, 28)]
    bring(crew, *(f"{day} 20:00,Ash; Bo,Bo" for day in days))
    bring(crew, *(f"{day},Ash; Bo,Bo" for day in days))
    page = member.get(crew.page("duplicates/"))
    assert "Also the 4 more that are not shown" in words(page.text)
    shown = page.context["copies"]
    sent = {"answer": "once", "copies": [copy.uuid for copy in shown[1:]], "before": shown[-1].pk}
    for told in ("53 games now count once.", "Somebody had already settled these."):
        assert told in member.post(crew.page("duplicates/"), sent, follow=True).text
    assert "1 rematch counts." in settle_all(crew, "both").text
    assert crew.records(period="all")["Bo"] == (55, 55)
    assert_equals_a_rebuild(crew)


def test_nothing_ticked_or_another_leagues_game_settles_nothing(crew, member):
    other = Crew("Other")
    theirs = [other.play("Ash Bo", "Bo", by=by) for by in (other.owner, other.member)][1]
    for ticked in ({"copies": [theirs.uuid]}, {"copies": ["x"]}, {"before": 10**30}):
        member.post(crew.page("duplicates/"), {"answer": "once", **ticked})
    assert flags(other) == 1
    reply = other.client_as(other.member).post(other.page("duplicates/"), {"answer": "once"})
    assert (reply.status_code, "Tick the games to settle." in reply.text) == (400, True)


def test_a_copy_that_was_counted_once_is_still_settled_after_a_restore(crew):
    for by in (crew.owner, crew.member):
        crew.play("Ash Bo", "Bo", by=by)
    settle_all(crew)
    restored = restore_league(open_archive(b"".join(export_league(crew.owner)))).league
    assert not flagged_games(restored)
    assert restored.games.get(state="voided").duplicate_of == restored.games.get(state="live")


def correct(crew, game, **changes):
    game.refresh_from_db()
    correct_game(crew.league, game.uuid, game.revision, changes, crew.owner)


def test_a_game_that_has_taken_one_row_of_a_sheet_is_not_paired_with_another(crew):
    game = crew.play("Ash Bo", "Bo", "2026-03-03T21:10")
    bring(crew, *["2026-03-03,Ash; Bo,Bo"] * 2, "2026-03-03,Ash; Cy,Cy")
    settle_all(crew)
    correct(crew, game, played_at=game.played_at + timedelta(minutes=5))
    void_game(crew.league, game.uuid)
    restore_game(crew.league, game.uuid)
    merge_players(crew.league, crew.id("Cy"), crew.id("Bo"))
    assert (flags(crew), losers(crew)) == (0, ["Bo"] * 3)


@pytest.mark.parametrize("settled", [False, True])
def test_undoing_the_middle_one_of_three_copies_leaves_the_others_a_pair(crew, settled):
    first = bring(crew, "2026-03-03 20:00,Ash; Bo,Bo")
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    if settled:
        settle_all(crew)
    crew.play("Ash Bo", "Bo", "2026-03-03T20:05")
    undo_import(crew.league, first["id"])
    settle_all(crew)
    assert losers(crew) == ["Bo"]
    assert_equals_a_rebuild(crew)


@pytest.mark.parametrize(("undone", "stands"), [([2], "Bo"), ([1], "Cy"), ([1, 2], "Ash")])
def test_undoing_a_mend_brings_back_only_what_it_replaced(crew, undone, stands):
    imports = []
    for loser in ("Ash", "Bo", "Cy"):
        imports.append(bring(crew, f"2026-03-03,Ash; Bo; Cy,{loser}")["id"])
        settle_all(crew)
    for place in undone:
        undo_import(crew.league, imports[place])
    assert (flags(crew), losers(crew)) == (0, [stands])


def test_a_row_can_be_mended_back_and_forth(crew):
    for loser in ("Ash", "Bo", "Ash", "Bo", "Ash"):
        row = f"2026-03-03,Ash; Bo; Cy,{loser}"
        assert [bring(crew, row)["imported"] for _ in range(2)] == [1, 0]
        settle_all(crew)
        assert (bring(crew, row)["imported"], losers(crew)) == (0, [loser])


def test_a_correction_keeps_a_settled_copy_and_a_mended_row_linked(crew):
    first = bring(crew, "2026-03-03 20:00,Ash; Bo,Bo")
    bring(crew, "2026-03-03,Ash; Bo,Bo")
    settle_all(crew)
    copy = crew.league.games.get(state="voided")
    correct(crew, copy, played_at=copy.played_at + timedelta(hours=1))
    undo_import(crew.league, first["id"])
    assert losers(crew) == ["Bo"]

    bring(crew, "2026-03-03,Ash; Bo,Ash")
    correct(crew, crew.league.games.latest("pk"), played_at=copy.played_at)
    assert flags(crew) == 1


def test_games_that_an_earlier_release_flagged_in_a_ring_still_count_once(crew):
    games = [crew.play("Ash Bo", "Bo") for _ in range(3)]
    for game, original in zip(games, games[1:] + games[:1], strict=True):
        crew.league.games.filter(pk=game.pk).update(duplicate_of=original)
    settle_all(crew)
    assert (flags(crew), losers(crew)) == (0, ["Bo"])


@pytest.mark.parametrize("own_amount", [None, 300])
@pytest.mark.parametrize("paid", [False, True])
def test_a_restored_copy_takes_its_own_debt_back(crew, own_amount, paid):
    crew.play("Ash Bo", "Bo", amount_cents=own_amount)
    copy = crew.play("Ash Bo", "Bo", by=crew.member, amount_cents=500, note="again")
    tick_off(crew.league, copy.uuid, paid=paid)
    details = crew.league.games.order_by("pk").values_list("amount_cents", "note", "owed")
    before = list(details.all()), crew.get("tab/")["balances"]
    settle_all(crew)
    restore_game(crew.league, copy.uuid)
    assert (list(details.all()), crew.get("tab/")["balances"]) == before
    assert_equals_a_rebuild(crew)


def test_a_stake_that_was_mended_in_the_sheet_gets_a_notice(crew):
    row = b"date,players,loser,stake\n2026-03-03,Ash; Bo,Bo,"
    notices = [send(crew, row + stake).json()["notices"] for stake in (b"tea", b"tea", b"2 teas")]
    assert notices[:2] == [[], []]
    assert "another stake, amount or note: 1, from row 2" in notices[2][0]


def test_whoever_answers_second_on_the_page_is_told_what_counts(crew, owner):
    crew.play("Ash Bo", "Bo")
    copy = crew.play("Ash Bo", "Bo", by=crew.member)
    settle_all(crew)
    late = owner.post(
        crew.page("duplicates/"), {"answer": "both", "copies": [copy.uuid]}, follow=True
    )
    assert "already settled these. 1 game now counts once." in words(late.text)
