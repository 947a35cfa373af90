from pathlib import Path

import pytest

from standings.sharing import lettering, typefaces
from standings.sharing.typefaces import Typeface


@pytest.fixture
def a_font_for_each_script(monkeypatch):
    """Order is a matter of the text alone, whatever fonts this machine has."""
    monkeypatch.setattr(lettering, "can_shape", lambda: True)
    monkeypatch.setattr(
        typefaces, "find", lambda text, emoji: Typeface(Path("a" if text.isascii() else "b"))
    )


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("Dana Lee", ["Dana Lee"]),
        ("דנה כהן", ["כהן", " ", "דנה"]),
        ("Bo דנה כהן!", ["Bo ", "כהן", " ", "דנה", "!"]),
        ("דנה Bo Lee", ["Bo Lee", " ", "דנה"]),
        ("محمد 2.5", ["2.5", " ", "محمد"]),
        ("Bo דנה 12", ["Bo ", "12", " ", "דנה"]),
        ("דנה Bo (x)", ["Bo (x)", " ", "דנה"]),
        ("\u202eBo", ["Bo"]),
        ("דנה (12)", [")", "12", " (", "דנה"]),
        ("דנה 50%", ["50%", " ", "דנה"]),
        ("Level(1) דנה", ["Level(1) ", "דנה"]),
        ("", []),
    ],
)
def test_runs_are_put_in_reading_order(a_font_for_each_script, text, left_to_right):
    assert [run.text for run in lettering.runs(text)] == left_to_right


@pytest.mark.parametrize("whole", ["👩🏽‍🚒", "🇬🇧", "1️⃣", "❤️", "น้ำ"[:2], "דָּ", "ễ", "क्षि", "👨‍👩‍👧‍👦"])
def test_what_reads_as_one_character_is_never_split(whole):
    assert len(lettering.clusters(whole * 2)) == 2


def test_without_shaping_joined_scripts_are_not_drawn_wrongly(a_font_for_each_script, monkeypatch):
    monkeypatch.setattr(lettering, "can_shape", lambda: False)
    assert lettering.undrawable("Bo 山 я م ד") == ["م", "ד"]


def test_without_shaping_an_emoji_is_not_drawn_in_pieces(a_font_for_each_script, monkeypatch):
    monkeypatch.setattr(lettering, "can_shape", lambda: False)
    assert lettering.undrawable("🎉 👍🏽 🇬🇧") == ["👍🏽", "🇬🇧"]
