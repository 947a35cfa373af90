"""Which texts lose a forgotten name: the defaults, the preview and the owner's choices."""

import re
from datetime import date

import pytest

from games.models import Game
from games.players.services import update_player
from spoofleague.announcements.models import Delivery
from spoofleague.leagues.keys import make_token
from standings.crowns.overrides import name_king
from standings.manage.forget.scrubber import Choices, Kind, Scrubber, id_of
from standings.seasons.services import add_season
from tests.crew import Crew
from tests.database import everything_stored
from tests.markup import squeezed

DAY = date(2026, 3, 2)


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Bill", "the bill", "the bill"),
        ("Bill", "Pays The Bill", "Pays The Bill"),
        ("Bill", "bar bill", "bar bill"),
        ("bill", "the bill was big", "the bill was big"),
        ("Bill", "Bill was late", "X was late"),
        ("Bill", "bill was late, bill's fault", "X was late, X's fault"),
        ("Bill", "BILL paid the bill", "X paid the bill"),
        ("bill", "Level with bill, but lost", "Level with X, but lost"),
        ("May", "May 2026", "May 2026"),
        ("May", "due in May, on 5 May, or May 6th", "due in May, on 5 May, or May 6th"),
        ("May", "May be wrong: it may rain", "May be wrong: it may rain"),
        ("May", "May lost. Bo beat May 3 times", "X lost. Bo beat X 3 times"),
        ("May", "in May's car", "in X's car"),
        ("Will", "Will will pay", "X will pay"),
        ("Marguerite", "ask marguerite", "ask X"),
        ("Marguerite", "The Marguerite Cup", "The X Cup"),
        ("Bill Day", "the bill day special", "the X special"),
    ],
)
def test_by_default_the_person_goes_and_words_and_dates_stay(name, text, left):
    scrub = Scrubber([name], [], "X", Choices())
    assert scrub(text, Kind.NOTE) == left
    assert scrub(left, Kind.NOTE) == left  # as when the work is begun again


@pytest.fixture
def crew(clock, db):
    return Crew("Bill's lot", ["Ash", "Bo", "Bill"])


@pytest.fixture
def forget(crew):
    return f"players/{crew.id('Bill')}/forget/"


def preview(crew, forget, **body):
    reply = crew.api.post(crew.route(f"{forget}?dry_run=true"), body)
    assert reply.status_code == 200, reply.content
    return reply.json()


def notes(crew):
    return list(crew.league.games.order_by("pk").values_list("note", flat=True))


def form_on(page):
    """What a browser sends if nothing is touched."""
    inputs = re.findall(r"<input[^>]*>", squeezed(page))
    sent = (tag for tag in inputs if "hidden" in tag or "checked" in tag)
    return dict(re.search(r'name="(.*?)" value="(.*?)"', tag).groups() for tag in sent)


def field_for(note):
    return f"text-{id_of(note, Kind.NOTE)}"


@pytest.fixture
def everywhere(crew):
    for _ in range(2):
        crew.play("Ash Bo", "Bo", "2026-03-03T10:00Z", stake="the bill", note="Bill was late")
    name_king(crew.league, DAY, crew.id("Ash"), "Bill said so", crew.owner)
    add_season(crew.league, "Bill Cup", DAY, DAY, crew.owner)
    make_token(crew.owner, "Bill's bot")
    crew.league.imports.create(status="done", file_name="billsgames.csv")
    for name in ("Bill's son", "Bo"):
        update_player(
            crew.league, crew.league.players.order_by("pk")[1].pk, {"name": name}, crew.owner
        )


@pytest.mark.usefixtures("everywhere")
def test_a_dry_run_lists_each_text_once_and_no_body_does_what_it_showed(crew, forget, settings):
    settings.RATE_LIMITS = False
    before = everything_stored()
    shown = preview(crew, forget)
    assert everything_stored() == before
    assert (shown["name"], shown["name_in_slug"]) == ("Bill", True)
    assert [
        (text["before"], text["after"], {at["place"]: at["count"] for at in text["places"]})
        for text in shown["texts"]
    ] == [
        ("Bill's lot", "Bill's lot", {"league": 1}),
        ("Bill Cup", "Former player 1 Cup", {"season": 1, "history": 1}),
        ("Bill's bot", "Former player 1's bot", {"token": 1}),
        ("billsgames.csv", "", {"file": 1}),
        ("Bill's son", "Former player 1's son", {"former_name": 1, "history": 2}),
        ("Bill said so", "Former player 1 said so", {"reason": 1, "history": 2}),
        ("the bill", "the bill", {"stake": 2, "history": 2}),
        ("Bill was late", "Former player 1 was late", {"note": 2, "history": 2}),
    ]
    assert crew.api.post(crew.route(forget)).json()["name"] == "Former player 1"
    stored = everything_stored().replace(crew.slug, "")
    assert all(text["after"] in stored for text in shown["texts"])
    assert crew.league.name == "Bill's lot"
    assert stored.lower().count("bill") - 1 == stored.count("the bill") == 4


@pytest.mark.usefixtures("everywhere")
def test_every_text_can_be_left_with_its_copies(crew, forget):
    texts, before = preview(crew, forget)["texts"], everything_stored()
    leave = [text["id"] for text in texts]
    assert all(t["after"] == t["before"] for t in preview(crew, forget, leave=leave)["texts"])
    assert crew.api.post(crew.route(forget), {"leave": leave}).status_code == 200
    after = everything_stored()
    assert [after.count(t["before"]) for t in texts] == [before.count(t["before"]) for t in texts]


def test_a_slip_in_the_choices_or_a_stale_preview_changes_nothing(crew, forget):
    shown = preview(crew, forget)
    ids = [text["id"] for text in shown["texts"]]
    crew.play("Ash Bo", "Bo", note="Bill again")
    bodies = [{"leave": ["Bill again"]}, {"leave": ids, "replace": ids}, {"seen": shown["seen"]}]
    assert [crew.api.post(crew.route(forget), b).status_code for b in bodies] == [400, 400, 409]
    assert not crew.league.players.filter(forgotten=True).exists()
    body = {"leave": ids, "seen": preview(crew, forget)["seen"]}
    assert [crew.api.post(crew.route(forget), body).status_code for _ in range(2)] == [200, 200]
    assert (crew.league.name, notes(crew)) == ("Bill's lot", ["Former player 1 again"])


def test_a_waiting_message_follows_the_choices_and_never_names_the_player(crew, forget):
    crew.league.webhooks.create(url="https://bot.example.org/", format="json")
    crew.api.patch(crew.route(), {"announce_games": True})
    crew.play("Ash Bill", "Bill", "2026-03-03T10:00Z")
    crew.play("Ash Bill", "Bill", stake="the bill", note="Bill")
    name_king(crew.league, DAY, crew.id("Ash"), "ask bill", crew.owner)
    assert "ask bill" in str(list(Delivery.objects.values("data")))
    chosen = {"leave": [id_of("Bill", Kind.NOTE)], "replace": [id_of("ask bill", Kind.NOTE)]}
    chosen["replace"].append(id_of("Bill's lot", Kind.NAME))
    assert crew.api.post(crew.route(forget), chosen).status_code == 200
    assert crew.league.name == "Former player 1's lot"
    waiting = str(list(Delivery.objects.values("data"))).replace(crew.slug, "")
    assert re.findall("(?i)(?:the )?bill", waiting) == ["the bill"]


def test_the_page_shows_a_text_that_came_after_the_preview_and_keeps_the_choices(
    crew, owner, forget
):
    for note in ("Bill stays", "the bill", "ask bill", "Bill paid the bill"):
        crew.play("Ash Bo", "Bo", note=note)
    page = owner.get(crew.page(forget))
    assert f"web address, <code>{crew.page()}" in squeezed(page)
    chosen = {field_for("Bill stays"): "leave", field_for("ask bill"): "replace"}
    crew.play("Ash Bo", "Bo", note="Bill is new")
    again = owner.post(crew.page(forget), form_on(page) | chosen)
    assert (again.status_code, "Former player 1 is new" in again.text) == (409, True)
    assert crew.league.name == "Bill's lot"
    for _ in range(2):
        assert owner.post(crew.page(forget), form_on(again)).status_code == 302
    assert crew.league.name == "Former player 1's lot"
    assert notes(crew) == [
        "Bill stays",
        "the bill",
        "ask Former player 1",
        "Former player 1 paid the bill",
        "Former player 1 is new",
    ]
    assert owner.get(crew.page(forget)).status_code == 302


def test_the_button_that_enter_presses_only_shows_the_page_again(crew, owner, forget):
    page = owner.get(crew.page(forget))
    first = re.search(r'name="seen"', squeezed(page))
    [button] = re.findall(r'<button name="(\w+)" value="(\w+)"', squeezed(page)[: first.start()])
    assert owner.post(crew.page(forget), form_on(page) | dict([button])).status_code == 200
    assert not crew.league.players.filter(forgotten=True).exists()


def test_more_texts_can_be_left_than_a_form_has_fields(crew, owner, forget, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 110
    game = vars(crew.play("Ash Bo", "Bo", note="Bill 0"))
    alike = {field: game[field] for field in Game.CONTENT if field != "note"}
    league = crew.league
    Game.objects.bulk_create(Game(league=league, note=f"Bill {n}", **alike) for n in range(1, 250))
    page = owner.get(crew.page(forget))
    for number in (2, 3):
        form = {f: "leave" if f.startswith("text-") else v for f, v in form_on(page).items()}
        page = owner.post(crew.page(forget), form | {"page": number})
    assert "Texts 201–251 of 251" in squeezed(page)
    assert owner.post(crew.page(forget), form_on(page)).status_code == 302
    assert [note.startswith("Bill") for note in notes(crew)] == [False] * 51 + [True] * 199
