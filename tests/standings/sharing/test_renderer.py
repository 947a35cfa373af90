import io
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest
import regex
import typst
from django.core.exceptions import ImproperlyConfigured
from PIL import Image, ImageChops

from spoofleague.leagues.emblems import emblem_of
from standings.sharing import renderer
from standings.sharing.pictures import Card, Highlight, Line, Scoreboard
from standings.sharing.renderer import FONTS, TEMPLATES, draw, inputs_of, missing_characters

CARD = Card("crown", "B Shift", "The Spoof King", "Bo", "2 Mar", "Lost 9")
SCRIPTS = ["山田太郎", "さくら", "김민수", "محمد", "דָּנָה", "क्षितिज", "สมศักดิ์", "முருகன்", "B⃝o⃝"]
EMOJI = ["🎉", "👍🏽", "👩🏽‍🚒", "🇬🇧", "1️⃣", "❤️", "👨‍👩‍👧‍👦"]


def card(name):
    return replace(CARD, name=name)


def board(*names):
    lines = tuple(Line(rank, name, ("12", "3")) for rank, name in enumerate(names, 1))
    best, worst = (
        Highlight("cup", "Top", ("Ash",), "Won 12"),
        Highlight("coins", "Bottom", ("Bo",), "Lost 3"),
    )
    return Scoreboard("B Shift", "Results", "4 Mar", ("Won", "Lost"), lines, (best, worst))


def crowd(players, first="Ash"):
    return board(first, *["Cy"] * (players - 1))


@cache
def pixels(picture):
    return Image.open(io.BytesIO(draw(picture))).convert("RGB")


def changed(one, other):
    return ImageChops.difference(pixels(one), pixels(other)).getbbox()


@cache
def fonts(machines=True):
    return typst.Fonts(machines, include_embedded_fonts=False, font_paths=[FONTS])


def words_on(picture, machine_fonts=True):
    """Each piece of text that Typst sets, without the invisible characters that steer it."""
    spy = f'#show text: it => [#metadata(it.text)<set>#it]\n#include "{picture.template}"'
    found = typst.query(
        spy.encode(),
        "<set>",
        field="value",
        root=TEMPLATES,
        font_paths=fonts(machine_fonts),
        sys_inputs=inputs_of(picture),
    )
    return [regex.sub(r"\p{Cf}", "", words) for words in json.loads(found)]


@pytest.fixture
def noto():
    if not {"Noto Sans Tamil", "Noto Sans CJK JP", "Noto Color Emoji"} <= {*fonts().families()}:
        pytest.skip(f"needs {renderer.FONT_PACKAGES}")


def test_a_card_shows_each_fact():
    assert words_on(CARD) == ["B Shift", "The Spoof King", "Bo", "Lost 9", "2 Mar"]
    assert words_on(replace(CARD, numeral="III"))[2] == "Bo\xa0III"
    assert "B" in words_on(replace(CARD, emblem=emblem_of("Bo", 0, None)))


def test_a_scoreboard_shows_each_fact_and_no_rank_for_too_few_games():
    lines = Line(1, "Ash", ("12", "3")), Line(2, "Di", ("1", "0"), dimmed=True)
    assert words_on(replace(board(), lines=lines, notes=("A note.",))) == [
        *("B Shift", "Results", "4 Mar"),
        *("TOP", "Ash", "Won 12", "BOTTOM", "Bo", "Lost 3"),
        *("WON", "LOST", "1", "Ash", "12", "3", "–", "Di", "1", "0"),
        *("A note.", "Spoof League"),
    ]


@pytest.mark.parametrize(
    ("picture", "height"),
    [
        (CARD, 630),
        (Scoreboard("B Shift", "Results", "4 Mar", notes=("No games.",)), 412),
        (crowd(5), 1144),
        (replace(crowd(10), notes=("One.", "Two.")), 1500),
        (crowd(11), 1012),
        (crowd(30), 1534),
    ],
)
def test_a_picture_has_the_size_that_its_page_expects(picture, height):
    assert pixels(picture).size == picture.size == (1200, height)


@pytest.mark.parametrize("name", ["W" * 40, "Maximiliana Wolfeschlegelsteinhausen III", "Щ " * 20])
def test_a_long_name_is_drawn_whole_inside_its_space_on_a_card(name):
    left, top, right, bottom = changed(CARD, card(name))
    assert 555 <= left < right <= 1145
    assert 205 <= top < bottom <= 440
    assert words_on(card(name))[2] == name.strip()


@pytest.mark.parametrize(
    ("players", "name", "figures_start"),
    [(5, "W" * 40, 930), (5, "🎉" * 40, 930), (11, "W" * 40, 480), (11, "محمد " * 8, 480)],
)
def test_a_long_name_keeps_clear_of_the_figures(players, name, figures_start):
    left, top, right, bottom = changed(crowd(players), crowd(players, name))
    assert 100 < left < right < figures_start
    assert bottom - top < 90


def test_two_names_share_a_highlight_and_a_long_one_does_not_hide_the_other():
    short = Highlight("cup", "Top", ("Di", "Flo"), "Won 12 each")
    long = replace(short, names=("W" * 40, "Flo"))
    words = words_on(replace(board("Ash"), highlights=(short, long)))
    assert regex.search("Di · Flo\n.*\nW+…\nFlo\n", "\n".join(words), regex.S)


def test_a_pile_of_accents_is_cut_down():
    assert words_on(card("x" + "\u0301" * 39))[2] == "x" + "\u0301" * 6


def test_names_stay_text():
    names = ['#read("x")', "*a* _b_", "$x$", "// a /*", "'a' \"b\"", "a--b---c...", "]\\ <a> @b ~"]
    assert set(names) <= set(words_on(board(*names)))
    for name in names[:2]:
        assert words_on(replace(CARD, league=name, name=name, feat=name)).count(name) == 3


def test_a_name_runs_in_the_direction_of_its_first_letter_and_overrides_do_nothing(noto):
    left_to_right = {
        "דנה Bo Lee": "Bo Lee |דנה",
        "Bo דנה 12": "Bo 12 |דנה",
        "דנה (12)": "(12) |דנה",
        "דנה Bo (x)": "Bo (x) |דנה",
        "דנה 50%": "50% |דנה",
        "محمد 2.5": "2.5 |محمد",
        "\u202eBo 12": "Bo 12",
        "\u2069\u2067Bo!": "Bo!",
    }
    held = [f"|{seen}".replace("|", "\N{LEFT-TO-RIGHT MARK}") for seen in left_to_right.values()]
    assert not changed(board(*left_to_right), board(*held))


def test_every_script_and_emoji_is_drawn_from_the_machines_fonts(noto):
    picture = board(*SCRIPTS, *EMOJI)
    assert missing_characters(picture.names) == []
    assert {name.replace("\u200d", "") for name in picture.names} <= set(words_on(picture))
    # Typst refuses to write a PDF/A in which any glyph is missing.
    options = {"font_paths": fonts(), "sys_inputs": inputs_of(picture)}
    typst.compile(TEMPLATES / picture.template, pdf_standards=["a-2b"], **options)


def test_arabic_letters_are_joined(noto):
    assert changed(card("ببب"), card("ب\u200cب\u200cب"))


@pytest.mark.parametrize("emoji", ["👩🏽‍🚒", "🇬🇧", "1️⃣", "👨‍👩‍👧‍👦"])
def test_an_emoji_of_several_parts_is_drawn_as_one(noto, emoji):
    left, top, right, bottom = changed(card("."), card(emoji))
    assert 150 < right - left < 230
    assert bottom - top > 130


def test_emoji_are_in_colour_and_have_their_skin_tones(noto):
    def middle(emoji):
        return pixels(card(emoji)).getpixel((630, 330))

    red, green, blue = middle("❤️")
    assert red > 2 * max(green, blue)
    assert sum(middle("👍🏻")) > 2 * sum(middle("👍🏿"))


def test_latin_greek_and_cyrillic_need_nothing_from_the_machine(no_machine_fonts, caplog):
    assert missing_characters(card("Zoë Łukasz Nguyễn Σοφία Дмитрий O’Neil").names) == []
    assert not caplog.text


def test_what_has_no_font_is_reported(no_machine_fonts, caplog):
    draw(card("山田 Bo"))
    assert regex.search(r"U\+5C71.*fonts-noto-cjk", caplog.text)
    names = frozenset(SCRIPTS + EMOJI)
    assert set("".join(missing_characters(names))) == set("".join(names))


def test_a_name_that_would_lose_a_letter_is_replaced():
    trophy = replace(CARD, league="山", name="山田 Bo", feat="محمد")
    assert words_on(trophy, machine_fonts=False)[:5] == [
        *("Spoof League", "The Spoof King", "You know who"),
        *("(this server has no font for the name)", "A championship"),
    ]
    words = words_on(board("山田 Bo", "🎉"), machine_fonts=False)
    assert words.count("(no font for this name)") == 2


def test_a_name_survives_the_loss_of_an_emoji():
    assert words_on(card("Bo 🎉 Lee 👩🏽‍🚒"), machine_fonts=False)[2] == "Bo Lee"


def test_a_damaged_font_of_our_own_is_named(no_machine_fonts, monkeypatch, tmp_path):
    folder = shutil.copytree(FONTS, tmp_path / "fonts")
    (folder / "NotoSansSubset-Bold.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(renderer, "FONTS", folder)
    with pytest.raises(ImproperlyConfigured, match=r"font Noto Sans Subset\. Install"):
        draw(CARD)


def test_threads_that_draw_at_once_each_get_their_own_picture():
    cards = [card("Ash"), card("Cy")]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(draw, cards)) == list(map(draw, cards))


@pytest.mark.parametrize("template", ["card.typ", "scoreboard.typ"])
def test_a_template_shows_its_sample_without_the_site(template):
    assert b"<svg" in typst.compile(TEMPLATES / template, format="svg", font_paths=fonts(False))


def test_a_process_that_draws_nothing_does_not_load_typst():
    script = "import sys, standings.sharing.renderer; sys.exit('typst' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
