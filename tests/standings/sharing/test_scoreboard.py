import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from standings.sharing import typefaces
from standings.sharing.scoreboard import Highlight, Line, Scoreboard, render


def board_of(players, first="Ash"):
    names = [first, *(f"Player {number}" for number in range(2, players + 1))]
    lines = tuple(Line(rank, name, ("12", "3")) for rank, name in enumerate(names, 1))
    highlights = Highlight("Top", ("Ash",), "Won 12"), Highlight("Bottom", ("Bo",), "Lost 3")
    return Scoreboard("B Shift", "Results", "Wed 4 Mar 2026", ("Won", "Lost"), lines, highlights)


def drawn(board):
    return Image.open(io.BytesIO(render(board)))


def changed(one, other):
    return ImageChops.difference(drawn(one), drawn(other)).getbbox()


@pytest.mark.parametrize("players", [2, 10, 11, 30])
def test_the_picture_has_the_size_that_its_page_expects_and_is_no_taller_than_3_by_4(players):
    width, height = drawn(board_of(players)).size
    assert (width, height) == board_of(players).size
    assert height / width <= 4 / 3


@pytest.mark.parametrize(("players", "figures_start"), [(5, 930), (30, 460)])
@pytest.mark.parametrize("name", ["W" * 40, "محمد " * 8, "🎉" * 40])
def test_a_long_name_keeps_clear_of_the_figures(players, figures_start, name):
    left, top, right, bottom = changed(board_of(players), board_of(players, name))
    assert 100 < left < right < figures_start
    assert bottom - top < 90


def test_a_long_name_does_not_hide_whoever_shares_its_highlight():
    def shared_with(name):
        board = board_of(5)
        return replace(board, highlights=(Highlight("Top", ("W" * 40, name), "Won 12 each"),))

    assert changed(shared_with("Bo"), shared_with("Cy"))


def test_a_name_with_no_font_is_reported_and_never_drawn_as_boxes(monkeypatch):
    monkeypatch.setattr(typefaces, "installed", list)
    monkeypatch.setattr(typefaces, "find", typefaces.find.__wrapped__)
    assert board_of(2, "山田 Bo").undrawable == ["山", "田"]
    assert not changed(board_of(2, "山田 Bo"), board_of(2, "محمد"))
