"""`leagues` and `delete_league`."""

import io
import os
import sys

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, State
from spoofleague.leagues.models import League
from tests.crew import Crew
from tests.database import everything_stored


@pytest.fixture
def keyboard(monkeypatch):
    """A terminal, and a function that types at it."""
    keys, terminal = os.openpty()
    with open(keys, "wb", buffering=0) as typist, open(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield lambda typed: typist.write(typed.encode())


def test_leagues_lists_each_open_league_with_the_games_that_count(clock, crew, capsys):
    quiet, hidden = Crew("Quiet"), Crew("Hidden")
    League.objects.filter(pk=hidden.league.pk).update(deleted=True)
    players = list(crew.league.players.values_list("name", flat=True))[:2]
    clock.shift(24 * 3600)
    for loser in [*players, players[0]]:
        crew.play(" ".join(players), loser)
    Game.objects.filter(pk=Game.objects.first().pk).update(state=State.VOIDED)
    call_command("leagues")
    _, *rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert rows == [
        [crew.league.slug, "2", "2026-03-12", "12:00", "B", "Shift"],
        [quiet.league.slug, "0", "2026-03-11", "12:00", "Quiet"],
    ]


def test_with_no_league_there_is_no_table(db, capsys):
    call_command("leagues")
    assert tuple(capsys.readouterr()) == ("", "There are no leagues yet.\n")


def test_a_name_cannot_command_the_terminal(crew, capsys):
    League.objects.update(name="Zoë\x1b[2J\n\x9b\u202e")
    call_command("leagues")
    call_command("delete_league", crew.league.slug, "--yes")
    assert capsys.readouterr().out.count(r"Zoë\x1b[2J\n\x9b\u202e") == 2


def test_a_name_is_listed_on_a_terminal_that_lacks_its_letters(crew):
    League.objects.update(name="Zoë")
    screen = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    call_command("leagues", stdout=screen)
    assert rb"Zo\xeb" in screen.buffer.getvalue()


def test_typing_the_slug_deletes_that_league_and_no_other(crew, keyboard):
    other = Crew("Other")
    keyboard(f"{crew.league.slug}\n")
    call_command("delete_league", crew.league.slug)
    assert list(League.hidden_too.all()) == [other.league]


@pytest.mark.parametrize("typed", ["\n", "y\n", "\x04"])
def test_any_other_answer_deletes_nothing(crew, keyboard, typed):
    before = everything_stored()
    keyboard(typed)
    with pytest.raises(CommandError, match="Nothing was deleted"):
        call_command("delete_league", crew.league.slug)
    assert everything_stored() == before


def test_with_no_terminal_only_yes_deletes(crew, monkeypatch):
    slug = crew.league.slug
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{slug}\n"))
    with pytest.raises(CommandError, match=r"no terminal.*--yes"):
        call_command("delete_league", slug)
    call_command("delete_league", slug, "--yes")
    with pytest.raises(CommandError, match="There is no league"):
        call_command("delete_league", slug, "--yes")
