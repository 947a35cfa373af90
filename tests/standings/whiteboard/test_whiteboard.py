import re
from datetime import date, timedelta
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps

from games.book.corrections import void_game
from games.models import Action, Activity
from games.players.carried_totals import carry_totals
from games.players.services import update_player
from spoofleague.leagues.models import Carried
from spoofleague.leagues.roster import add_players, roster_of
from standings.crowns.copied_kings import copy_king
from standings.crowns.overrides import name_king
from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.exports.archive.writer import export_league
from standings.manage.imports.services import undo_import
from standings.manage.league_settings import update_league
from standings.manage.merge.services import merge_players
from tests.crew import Crew
from tests.games.imports.files import send
from tests.markup import words
from tests.standings.derived import assert_equals_a_rebuild

LAST_WEEK = "2026-03-02"


@pytest.fixture
def crew(clock, db):
    return Crew()


class Page:
    """An open whiteboard, which posts what a browser would."""

    def __init__(self, crew):
        self.crew, self.client = crew, crew.client_as(crew.owner)
        self._read(self.client.get(crew.page("whiteboard/")))

    def _read(self, reply):
        self.text, self.fields, self.kings = words(reply.text), {}, []
        for tag in re.findall(r"<input[^>]*>", reply.text):
            attrs = {name: unescape(value) for name, value in re.findall(r'(\w+)="(.*?)"', tag)}
            if attrs["type"] == "radio":
                self.kings.append(attrs["value"])
            if attrs["type"] != "radio" or re.search(r"\schecked", tag):
                self.fields[attrs["name"]] = attrs.get("value", "")

    def _key(self, name):
        return name if name.startswith(("new", "nobody")) else str(self.crew.id(name))

    def type(self, row, **boxes):
        for box, typed in boxes.items():
            field = f"{box}-{self._key(row)}"
            assert field in self.fields
            self.fields[field] = str(typed)
        return self

    def crown(self, row):
        assert self._key(row) in self.kings
        self.fields["king"] = self._key(row)
        return self

    def send(self, **button):
        reply = self.client.post(self.crew.page("whiteboard/"), self.fields | button)
        if reply.status_code != 302:
            self._read(reply)
        return reply

    def save(self):
        reply = self.send()
        assert reply.status_code == 302, self.text
        assert reply.url == self.crew.page("table/?period=all")

    def refusal(self):
        assert self.send().status_code == 400
        return self.text


def carried(crew):
    return {p.name: p.carried for p in roster_of(crew.league).players if p.carried}


def carry(crew, **totals):
    by_id = {crew.id(name): Carried(*figures) for name, figures in totals.items()}
    carry_totals(crew.league, by_id, crew.owner)


def test_totals_new_names_and_the_king_are_saved_once_however_often_they_are_sent(crew):
    page = Page(crew).type("Ash", wins=12, losses=3).type("Bo", losses=4)
    page.type("new1", name=" Gus ", wins=1, losses=9).type("new2", name="Hal").crown("new1")
    page.save()
    entries = Activity.objects.count()
    page.save()
    assert carried(crew) == {"Ash": (12, 3), "Bo": (0, 4), "Gus": (1, 9)}
    assert crew.league.players.count() == 8
    assert Activity.objects.count() == entries
    assert Activity.objects.filter(action=Action.CARRIED).count() == 1
    assert crew.kings() == {LAST_WEEK: "Gus"}
    assert "Copied from the whiteboard." in page.client.get(crew.page()).text


def test_the_page_shows_what_is_carried_and_an_emptied_row_carries_nothing(crew):
    carry(crew, Ash=(12, 0), Bo=(1, 2))
    page = Page(crew)
    assert [page.fields[f"{box}-{crew.id('Ash')}"] for box in ("wins", "losses")] == ["12", "0"]
    page.type("Bo", wins="", losses="").save()
    assert carried(crew) == {"Ash": (12, 0)}


def test_asking_for_more_rows_keeps_what_is_typed_and_saves_nothing(crew):
    page = Page(crew).type("Ash", wins="1x").type("new2", name="Gus", losses=2).crown("new2")
    typed = {name: value for name, value in page.fields.items() if "csrf" not in name}
    assert page.send(more="1").status_code == 200
    assert typed.items() < page.fields.items()
    assert (carried(crew), crew.league.players.count()) == ({}, 6)
    page.type("Ash", wins=1).type("new8", name="Hal", wins=5).save()
    assert carried(crew) == {"Ash": (1, 0), "Gus": (0, 2), "Hal": (5, 0)}
    assert crew.kings() == {LAST_WEEK: "Gus"}


@pytest.mark.parametrize(
    ("row", "boxes", "cause"),
    [
        ("Bo", {"wins": "-1"}, "Bo, wins: Use a whole number from 0 to 1,000,000."),
        ("Bo", {"losses": "1.5"}, "Bo, losses: Use a whole number"),
        ("Bo", {"losses": "1000001"}, "Bo, losses: Use a whole number"),
        ("new2", {"wins": "3"}, "New name 2: Type a name"),
        ("new2", {"name": "bo"}, "bo already has a row"),
        ("new2", {"name": "GUS"}, "GUS already has a row"),
        ("new2", {"name": "a\x07b"}, "control characters"),
        ("new2", {"name": "x" * 41}, "40"),
    ],
)
def test_bad_input_is_named_saves_nothing_and_loses_nothing(crew, row, boxes, cause):
    page = Page(crew).type("Ash", wins=7).type("new1", name="Gus").crown("Cy").type(row, **boxes)
    typed = {name: value for name, value in page.fields.items() if "csrf" not in name}
    assert cause in page.refusal()
    assert typed.items() < page.fields.items()
    assert (carried(crew), crew.kings(), crew.league.players.count()) == ({}, {}, 6)


def test_the_crown_needs_a_name(crew):
    assert "New name 1: Type a name" in Page(crew).crown("new1").refusal()


def test_a_page_that_cannot_say_what_it_showed_is_checked_again(crew):
    page = Page(crew).type("Ash", wins=7)
    page.fields["shown"] = "damaged"
    assert "out of date" in page.refusal()
    page.save()
    assert carried(crew) == {"Ash": (7, 0)}


def test_a_page_left_open_saves_only_what_was_changed_on_it_even_after_a_refusal(crew):
    carry(crew, Ash=(1, 1), Bo=(2, 2))
    stale = Page(crew).type("Ash", wins="x")
    newer = Page(crew).type("Ash", losses=8).type("Bo", wins=9).crown("Bo")
    newer.type("new1", name="Gus", wins=4).save()
    stale.refusal()
    stale.send(more="1")
    stale.type("Ash", wins=5).type("new1", name="gus", losses=6).save()
    assert carried(crew) == {"Ash": (5, 8), "Bo": (9, 2), "Gus": (4, 6)}
    assert crew.kings() == {LAST_WEEK: "Bo"}


def test_the_rows_of_players_merged_meanwhile_are_added_up(crew):
    carry(crew, Ash=(10, 5), Bo=(2, 1))
    page = Page(crew).type("Bo", wins=3).crown("Bo")
    merge_players(crew.league, crew.id("Bo"), crew.id("Ash"))
    carry(crew, Ash=(12, 7))  # the two together, and a loss that somebody else has added
    page.save()
    page.save()
    assert carried(crew) == {"Ash": (13, 7)}
    assert crew.kings() == {LAST_WEEK: "Ash"}


def test_a_merge_into_somebody_who_is_not_on_the_page_keeps_their_figures(crew):
    page = Page(crew).type("Bo", wins=3)
    add_players(crew.league, ["Rob"])
    carry(crew, Rob=(50, 5))
    merge_players(crew.league, crew.id("Bo"), crew.id("Rob"))
    page.save()
    assert carried(crew) == {"Rob": (53, 5)}


def test_weeks_later_a_correction_replaces_or_withdraws_the_king_of_the_same_week(crew, clock):
    Page(crew).crown("Bo").save()
    clock.shift(timedelta(weeks=3))
    page = Page(crew)
    assert page.fields["king"] == str(crew.id("Bo"))
    page.crown("Cy").save()
    assert crew.kings() == {LAST_WEEK: "Cy"}
    Page(crew).crown("nobody").save()
    assert (crew.kings(), crew.league.king) == ({}, None)


def test_once_games_have_crowned_somebody_the_page_says_so_and_does_not_ask(crew, clock):
    Page(crew).crown("Bo").save()
    crew.play("Ash Cy", "Cy")
    stale = Page(crew).type("Ash", wins=2).type("new1", name="Gus").crown("Di")
    clock.shift(timedelta(weeks=1))
    assert "The crown has been decided since" in stale.refusal()
    assert (carried(crew), crew.league.players.count()) == ({}, 6)
    assert "Games have crowned Cy" in stale.text
    assert stale.kings == []
    stale.save()
    assert carried(crew) == {"Ash": (2, 0)}
    assert crew.kings() == {"2026-03-09": "Cy", LAST_WEEK: "Bo"}


def test_a_king_whom_an_owner_named_for_another_reason_is_left_alone(crew):
    name_king(crew.league, date(2026, 3, 2), crew.id("Di"), "A spoof-off", crew.owner)
    page = Page(crew)
    assert "An owner has named Di king" in page.text
    assert page.kings == []


def test_a_copied_king_holds_their_week_only_while_no_game_crowns_anybody_in_it(crew):
    Page(crew).crown("Bo").save()
    assert crew.get(f"crowns/{LAST_WEEK}/")["named"] is False
    game = crew.play("Ash Cy", "Cy", "2026-03-03T20:00")
    assert crew.kings() == {LAST_WEEK: "Cy"}
    assert "Games have crowned Cy" in Page(crew).text
    void_game(crew.league, game.uuid)
    assert crew.kings() == {LAST_WEEK: "Bo"}
    imported = send(crew, b"date,players,loser\n2026-03-04,Ash; Di,Di\n").json()
    assert crew.kings() == {LAST_WEEK: "Di"}
    undo_import(crew.league, imported["id"])
    assert crew.kings() == {LAST_WEEK: "Bo"}
    assert_equals_a_rebuild(crew)


def test_a_copied_king_stays_in_a_finished_week_when_the_weeks_start_moves(crew):
    Page(crew).crown("Bo").save()
    update_league(crew.league, {"week_starts_on": "thursday"})
    assert crew.kings() == {"2026-02-26": "Bo"}
    assert crew.get("crown/")["heir"] is None


def test_a_copied_king_follows_a_merge_and_can_be_withdrawn_on_the_weeks_page(crew, owner, clock):
    Page(crew).crown("Bo").save()
    crew.play("Ash Cy", "Cy")
    clock.shift(timedelta(weeks=1))
    merge_players(crew.league, crew.id("Bo"), crew.id("Di"))
    assert crew.kings()[LAST_WEEK] == "Di"
    assert "Withdraw the whiteboard" in owner.get(crew.page(f"kings/{LAST_WEEK}/")).text
    owner.post(crew.page(f"kings/{LAST_WEEK}/withdraw/"), {"copied": "1"})
    assert crew.kings() == {"2026-03-09": "Cy"}


def name_as_release_1_1_did(crew, week):
    name_king(crew.league, week, crew.id("Bo"), "copied from the whiteboard.", crew.owner)


@pytest.mark.parametrize(
    ("week", "loser", "king"),
    [
        (date(2026, 3, 2), None, "Bo"),
        (date(2026, 3, 2), "Cy", "Cy"),
        (date(2026, 3, 9), None, "Bo"),
    ],
    ids=["with no games", "over games", "moved to the running week"],
)
def test_the_upgrade_turns_a_whiteboards_named_king_into_a_copied_one(crew, week, loser, king):
    name_as_release_1_1_did(crew, week)
    if loser:
        crew.play("Ash Cy", loser, "2026-03-03T20:00")
    import_module("standings.migrations.0006_copied_kings")._mark_copied_kings(apps, None)
    assert (crew.kings(), crew.league.king.name) == ({LAST_WEEK: king}, king)
    assert crew.get(f"crowns/{LAST_WEEK}/")["history"][0]["player"]["name"] == king
    assert crew.get("crown/")["heir"] is None
    assert not crew.league.weeks.exclude(named=None)
    assert_equals_a_rebuild(crew)


@pytest.mark.parametrize(("version", "king"), [(4, "Cy"), (5, "Bo")])
def test_only_in_an_older_export_does_that_reason_mark_a_copied_king(crew, version, king):
    name_as_release_1_1_did(crew, date(2026, 3, 2))
    crew.play("Ash Cy", "Cy", "2026-03-03T20:00")
    archive = open_archive(b"".join(export_league(crew.owner)))
    archive.version = version
    assert restore_league(archive).league.king.name == king


def test_a_copied_king_is_neither_ticked_as_a_guest_nor_dropped_with_their_first_game(crew):
    game = {"players": [crew.id("Ash"), -1], "loser": -1, "newcomers": ["Gus"]}
    first = crew.api.post(crew.route("games/"), game).json()
    copy_king(crew.league, crew.id("Gus"), crew.owner)
    ticked = crew.api.post(crew.route("games/"), game | {"guests": ["Gus"]}).json()
    assert ticked["notices"][0].startswith("Gus stays a regular")
    for logged in (first, ticked):
        crew.api.delete(crew.route(f"games/{logged['id']}/"))
    gus = crew.get("players/")["results"][-1]
    assert (gus["name"], gus["guest"], list(crew.kings().values())) == ("Gus", False, ["Gus"])


def test_a_name_that_was_merged_away_is_not_brought_back(crew):
    sent_twice = Page(crew).type("new1", name="Bobby", wins=3)
    sent_twice.save()
    merge_players(crew.league, crew.id("Bobby"), crew.id("Bo"))
    for page in (sent_twice, Page(crew).type("new1", name="bobby", wins=1)):
        assert "was merged into Bo. Use that name" in page.refusal()
    assert (carried(crew), len(roster_of(crew.league).players)) == ({"Bo": (3, 0)}, 6)


def test_a_guest_carries_totals_but_cannot_be_king(crew):
    page = Page(crew).type("new1", name="Gus", wins=2).crown("new1")
    add_players(crew.league, ["Gus"], guest=True)
    assert "Gus is a guest, and a guest can't be king." in page.refusal()
    assert carried(crew) == {}
    page.crown("nobody").save()
    assert carried(crew) == {"Gus": (2, 0)}
    assert str(crew.id("Gus")) not in Page(crew).kings


def test_an_archived_player_has_a_row_once_their_name_is_typed(crew):
    update_player(crew.league, crew.id("Bo"), {"archived": True}, crew.owner)
    page = Page(crew)
    assert f"wins-{crew.id('Bo')}" not in page.fields
    page.type("new1", name="Bo", wins=3).save()
    assert Page(crew).fields[f"wins-{crew.id('Bo')}"] == "3"


def test_a_full_league_fits_in_one_post_and_takes_no_more_names(clock, db):
    crew = Crew(players=[f"P{n}" for n in range(500)])
    page = Page(crew).type("P499", wins=1).type("new1", name="One more")
    assert "at most 500 players" in page.refusal()
    page.type("new1", name="").save()
    assert carried(crew) == {"P499": (1, 0)}


def test_it_is_offered_to_a_founder_and_in_an_owners_settings(crew, owner, member):
    link = crew.page("whiteboard/")
    assert link in owner.get(crew.page("welcome/")).text
    assert link in owner.get(crew.page("manage/")).text
    assert link not in member.get(crew.page("manage/")).text


def test_an_older_exports_copied_king_leaves_the_running_week(crew):
    name_as_release_1_1_did(crew, crew.league.running_week)
    archive = open_archive(b"".join(export_league(crew.owner)))
    archive.version = 4
    league = restore_league(archive).league
    assert league.king.name == "Bo"
    assert str(league.weeks.get(copied__isnull=False).start) == LAST_WEEK


def test_a_new_row_takes_one_name(crew):
    assert "Type one name" in Page(crew).type("new1", name="Zed, Yan", wins=1).refusal()
