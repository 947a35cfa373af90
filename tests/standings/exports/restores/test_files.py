"""What people upload by mistake, and what a stranger may write on purpose."""

import gzip
import json
import tracemalloc
from datetime import timedelta

import pytest

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import add_players
from standings.exports.archive.reader import BadArchive
from standings.exports.models import Restore
from standings.exports.restores import files, services
from standings.manage.deletion import delete_league
from tests.standings.exports.archive.conftest import crew_of, exported
from tests.standings.exports.restores.conftest import Browser, file_of


def restored(client, content):
    reply = client.post("/api/v1/restores/", file_of(content))
    assert reply.status_code == 201, reply.content
    return League.objects.get(slug=reply.json()["slug"])


def refusal(client, content):
    before = League.hidden_too.count()
    reply = client.post("/api/v1/restores/", file_of(content))
    assert reply.status_code == 400
    assert (League.hidden_too.count(), Restore.objects.count()) == (before, 0)
    return reply.json()["file"][0]


def test_a_file_that_an_editor_saved_gives_the_same_league(crew, archive, client):
    text = json.dumps(archive, indent=2, sort_keys=True).replace("\n", "\r\n")
    too_long_for_memory = text + " " * 3_000_000
    for saved in (text.encode("utf-8-sig"), too_long_for_memory.encode("utf-8-sig")):
        assert crew_of(restored(client, saved)).records(period="all") == crew.records(period="all")


def test_the_wrong_file_is_named_by_page_and_api(crew, archive, client):
    text, browser = json.dumps(archive), Browser()
    mistakes = [
        (b"", "is empty"),
        (crew.api.get(crew.route("export.csv")).getvalue(), "like a CSV"),
        (crew.api.get(crew.route("export.xlsx")).getvalue(), "a spreadsheet"),
        (b"SQLite format 3\x00\x10\x00", "a backup of a whole site"),
        (gzip.compress(text.encode()), "gzip"),
        (text.encode("utf-16"), "UTF-16"),
        (b"\n<!DOCTYPE html><p>Sign in, please", "a web page"),
        (b"\x89PNG\r\n\x1a\n\x00\x00,", "Choose the file that ends in .json"),
        (text[:-40].encode(), "cut short"),
        ({"plays": [], "version": [1]}, "from another app"),
        (archive | {"version": 99, "players": {}}, "from a newer Spoof League"),
    ]
    for content, cause in mistakes:
        assert cause in refusal(client, content)
        page = browser.send(content)
        assert (page.status_code, cause in page.text) == (400, True)


def test_a_file_chooses_no_slug_and_is_not_the_demo(crew, archive, client):
    archive["league"] |= {"slug": "chosen", "made_up": True}
    league = restored(client, archive)
    assert (league.slug.startswith("b-shift-"), league.made_up) == (True, False)


def test_a_file_cannot_stop_or_reach_another_league(crew, archive, client):
    before = exported(crew)
    League.objects.update(restoring_since=crew.league.created_at)
    copy = crew_of(restored(client, archive))
    League.hidden_too.update(restoring_since=None)
    assert exported(crew) == before
    assert not set(copy.ids("Ash Bo Cy")) & set(crew.ids("Ash Bo Cy"))
    archive["games"][0]["lineup"][0] = copy.id("Ash")
    assert "there is no player" in refusal(client, archive)


def test_free_ids_are_kept_but_cannot_use_up_the_sites(crew, archive, client):
    ids = crew.ids("Ash Bo")
    delete_league(crew.league, "B Shift")
    assert crew_of(restored(client, archive)).ids("Ash Bo") == ids
    archive["players"][-1]["id"] = 10**12
    add_players(restored(client, archive), ["Gus"])
    assert Player.objects.latest("pk").pk < ids[0] + 100


@pytest.mark.parametrize(
    ("section", "row"),
    [
        *(("weeks", b"0"), ("weeks", b"{}"), ("players", b"{}")),
        *(("format", b"{}"), ("league", b"{}"), ("unknown", b"{}")),
    ],
)
def test_millions_of_tiny_rows_take_no_memory(section, row):
    rows = b",".join([row] * 2_000_000)
    content = b'{"format":"spoofleague","version":5,"%s":[%s]}' % (section.encode(), rows)
    tracemalloc.start()
    with pytest.raises(BadArchive):
        files.open_upload(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_huge_row_is_refused(crew, archive, client):
    long_note = archive["games"][0] | {"note": "x" * 5_000_000}
    assert 'more under "games"' in refusal(client, archive | {"games": [long_note]})


@pytest.mark.parametrize(
    ("limit", "needed"), [("_MOST_SEATS", 9), ("_MOST_SEATED", 3), ("_MOST_PLAYER_DAYS", 3)]
)
def test_what_is_too_much_to_count_is_refused(crew, archive, client, monkeypatch, limit, needed):
    monkeypatch.setattr(files, limit, needed)
    restored(client, archive)
    monkeypatch.setattr(files, limit, needed - 1)
    assert "than can be uploaded" in refusal(client, archive)


def test_a_restore_that_takes_too_long_is_stopped(crew, archive, client, monkeypatch):
    monkeypatch.setattr(services, "_LONGEST", timedelta(seconds=-1))
    assert "stopped after half an hour" in refusal(client, archive)
