import io
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image, ImageChops

from standings.sharing import lettering, picture, typefaces
from standings.sharing.picture import Card

CARD = Card("Night Shift", "Bo", date(2026, 3, 2), wins=3, losses=9)


def drawn(**changes):
    return Image.open(io.BytesIO(picture.render(replace(CARD, **changes))))


@pytest.fixture
def machine_fonts(monkeypatch):
    def install(*paths):
        monkeypatch.setattr(typefaces, "installed", lambda: list(paths))
        typefaces.find.cache_clear()

    yield install
    typefaces.find.cache_clear()


def test_the_card_is_a_link_preview_sized_png():
    image = drawn()
    assert (image.format, image.size) == ("PNG", (1200, 630))


@pytest.mark.parametrize("change", [{"league": "Days"}, {"losses": 8}, {"week": date(2026, 3, 9)}])
def test_each_fact_is_on_the_card(change):
    assert ImageChops.difference(drawn(), drawn(**change)).getbbox()


@pytest.mark.parametrize("name", ["W" * 40, "Maximiliana Wolfeschlegelsteinhausen III", "Щ " * 20])
def test_a_long_name_is_drawn_whole_inside_its_space(name):
    left, top, right, bottom = ImageChops.difference(drawn(), drawn(king=name)).getbbox()
    assert 495 <= left < right <= 1135
    assert 180 <= top < bottom <= 415
    assert "".join(picture.fit(name)[1]).replace(" ", "") == name.replace(" ", "")


@pytest.mark.parametrize("name", ["山田太郎", "김민수", "محمد", "דָּנָה", "क्षितिज", "สมศักดิ์", "👩🏽‍🚒"])
def test_a_name_in_another_script_is_drawn_from_the_machines_fonts(name):
    if lettering.undrawable(name):
        pytest.skip("needs the Noto fonts and FriBiDi")
    assert "".join(run.text for run in lettering.runs(name)) == "".join(lettering.clusters(name))
    assert all(run.typeface.path != typefaces.BUNDLED for run in lettering.runs(name))
    left, _, right, _ = ImageChops.difference(drawn(king="."), drawn(king=name)).getbbox()
    assert right - left > 120


def test_arabic_letters_are_joined():
    if lettering.undrawable("ب"):
        pytest.skip("needs an Arabic font and FriBiDi")
    assert lettering.width("ببب", 100) < 2 * lettering.width("ب", 100)


def test_latin_greek_and_cyrillic_need_nothing_from_the_machine(machine_fonts):
    machine_fonts()
    assert replace(CARD, king="Zoë Łukasz Nguyễn Σοφία Дмитрий O’Neil").undrawable == []


def test_a_name_with_no_font_is_reported_and_never_drawn_as_boxes(machine_fonts, caplog):
    machine_fonts()
    assert replace(CARD, king="山田 Bo").undrawable == ["山", "田"]
    assert drawn(king="山田 Bo") == drawn(king="محمد") != drawn(king="Bo")
    assert "Install the Noto fonts" in caplog.text


def test_a_name_survives_the_loss_of_an_emoji(machine_fonts):
    machine_fonts()
    assert drawn(king="Bo 🎉") == drawn(king="Bo")


def test_a_damaged_font_is_passed_over(machine_fonts, tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    machine_fonts(tmp_path / "broken.ttf")
    assert lettering.undrawable("山") == ["山"]
