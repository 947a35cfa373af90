import html
import io
import re
from datetime import date, timedelta

import pytest
import regex
import typst
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags
from PIL import Image

from games.book.corrections import void_game
from games.players.services import update_player
from spoofleague.leagues.services import add_shared_device
from standings.join.services import claim_name
from standings.manage.merge.services import merge_players
from standings.review.cards import Card, Feat, Kind
from standings.review.occasions import year_occasion
from standings.review.posts import post_of_card
from standings.review.queries import review_of
from standings.review.wording import Wording
from standings.seasons.services import add_season
from standings.sharing.renderer import FONTS, TEMPLATES, missing_characters
from tests.crew import Crew
from tests.markup import squeezed
from tests.standings.sharing.test_renderer import words_on
from tests.whole_site.test_plain_words import HARD


@pytest.fixture
def crew(clock, db):
    """Bo is crowned, and then Cy, in a week in which only a tie-break spares Ash and Bo."""
    crew = Crew()
    for minute in range(3):
        crew.play("Ash Bo Cy", "Bo", f"2026-02-24T20:{minute}0", stake="the round")
    crew.play("Ash Bo Cy", "Ash", "2026-03-03T20:00")
    crew.play("Ash Bo Cy", "Bo", "2026-03-04T20:00", stake="crisps")
    crew.play("Ash Bo Cy Di", "Cy", "2026-03-05T20:00")
    return crew


def words(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, path
    main = squeezed(reply).partition("<main>")[2]
    text = html.unescape(strip_tags(main.replace("<", " <")))
    return " ".join(regex.sub(r"\p{Cf}", "", text).split())


def post(crew, kind, player=None):
    occasion = year_occasion(crew.league, 2026)
    review = review_of(occasion)
    [card] = (card for card in review.cards_of(player) if card.kind == kind)
    return post_of_card(occasion, review, card, player)


def test_the_leagues_review_says_each_figure(crew, member):
    page = words(member, reverse("review", args=[crew.slug, 2026]))
    for said in (
        "2026 so far Games 6 Players 4 Crowns 2",
        "1 crown each Most crowns Bo Cy The league handed out 2 crowns.",
        "4 losses witnessed Brings bad luck Ash Cy Bo lost 4 with each of them at the table. "
        "Chance would give 1.9.",
        "1 loss, and no crown Narrowest escape Ash Bo A week as bad as the king's",
        "4 errands run Most errands Bo Top order: the round (×3).",
        "3 losses in a row Longest losing streak Bo All on 24 Feb.",
    ):
        assert said in page
    assert "Longest time as king" not in page


def test_every_card_of_every_review_has_a_share_page_and_a_picture(crew, member):
    season = add_season(crew.league, "Spring", date(2026, 2, 1), date(2026, 3, 1), None)
    reviews = [
        reverse("review", args=[crew.slug, 2026]),
        reverse("player_review", args=[crew.slug, 2026, crew.id("Ash")]),
        reverse("season_review", args=[crew.slug, season.pk]),
        reverse("player_season_review", args=[crew.slug, season.pk, crew.id("Bo")]),
    ]
    for review in reviews:
        assert not re.findall(HARD, words(member, review), re.IGNORECASE)
        cards = re.findall(rf'href="({review}[a-z_]+/)"', member.get(review).text)
        assert cards
        for card in cards:
            picture = re.search(r'src="([^"]+\.png[^"]*)"', member.get(card).text)[1]
            assert Image.open(io.BytesIO(member.get(picture).content)).size == (1200, 630)
    assert "Spring in review 1 Feb – 1 Mar 2026" in words(member, reviews[2])


def test_a_picture_and_its_text_say_what_the_page_does(crew):
    shared, line = post(crew, "errands"), "Top order: the round (×3). The table says thank you."
    assert shared.text.splitlines() == [
        "🍻 Free delivery",
        "Most errands: Bo. 4 errands run.",
        f"💬 {line}",
        "📅 B Shift, 2026 so far",
    ]
    assert words_on(shared.picture) == [
        *("B Shift", "Free delivery", "B", "Bo", "4", "errands run", line),
        *("MOST ERRANDS", "2026 so far"),
    ]


def test_a_name_is_no_markup_in_a_chat_and_no_empty_boxes_in_a_picture(crew):
    update_player(crew.league, crew.id("Ash"), {"name": "*Ash* @all"}, crew.owner)
    update_player(crew.league, crew.id("Bo"), {"name": "山田"}, crew.owner)
    shared = post(crew, "nemesis")
    assert "*" not in shared.text
    assert "@all" not in shared.text
    assert "山" not in "".join(words_on(shared.picture, machine_fonts=False))


def test_the_sites_own_fonts_draw_every_card(crew, no_machine_fonts):
    occasion = year_occasion(crew.league, 2026)
    review = review_of(occasion)
    for player in (None, *review.players):
        for card in review.cards_of(player):
            picture = post_of_card(occasion, review, card, player).picture
            assert missing_characters(picture.names) == []


def test_the_template_draws_its_own_sample():
    assert b"<svg" in typst.compile(TEMPLATES / "review.typ", format="svg", font_paths=[FONTS])


def test_a_tie_is_named_in_full_or_counted():
    def who(count):
        feats = tuple(Feat(Kind.CROWNS, pk, 1) for pk in range(count))
        return Wording(Card(Kind.CROWNS, 1, feats), dict(enumerate("ABCDEFG")), 7, True, str).who

    assert [who(1), who(3), who(7)] == ["A", "A, B and C", "7 players"]


def test_a_review_with_nothing_to_say_says_so(crew, member):
    assert "No games, so nothing to laugh at" in words(member, crew.page("review/2025/"))
    absent = crew.page(f"review/2026/players/{crew.id('Flo')}/")
    assert "No games for this player" in words(member, absent)
    assert crew.get("review/2025/") == {
        "period": {"start": "2025-01-01", "end": "2025-12-31"},
        "so_far": False,
        "games": 0,
        "crowns": 0,
        "cards": [],
        "players": [],
    }


@pytest.mark.parametrize(
    "path",
    [
        "review/0/",
        f"review/{'9' * 30}/",
        "review/2026/players/0/",
        "review/2026/nonsense/",
        "review/2026/reign.png",
        "seasons/0/review/",
    ],
)
def test_what_is_not_there_is_not_found(crew, member, path):
    assert member.get(crew.page(path)).status_code == 404


def test_a_card_that_a_correction_took_away_leads_to_its_review(crew, member):
    card = crew.page("review/2026/losing_streak/")
    assert member.get(card).status_code == 200
    void_game(crew.league, crew.league.games.earliest("played_at").uuid)
    assert member.get(card).url == crew.page("review/2026/")


def test_a_merged_players_review_leads_to_the_player_that_they_became(crew, member):
    flo, di = crew.ids("Flo Di")
    merge_players(crew.league, flo, di)
    reply = member.get(crew.page(f"review/2026/players/{flo}/"))
    assert reply.url == crew.page(f"review/2026/players/{di}/")


def test_only_somebody_with_a_name_is_offered_their_own(crew, member):
    claim_name(crew.member, crew.id("Bo"))
    add_shared_device(crew.league, "The bar")
    bar = crew.client_as(crew.league.members.get(device_name="The bar"))
    assert "See your own review" in words(member, crew.page("review/2026/"))
    assert "your" not in words(bar, crew.page("review/2026/"))


def test_a_review_takes_a_flat_number_of_queries_and_is_then_kept(crew, member):
    def queries(path="review/2026/"):
        with CaptureQueriesContext(connection) as captured:
            member.get(crew.page(path))
        return len(captured)

    queries()
    crew.play("Ash Bo", "Bo")
    few = queries()
    for weeks in range(0, 8, 2):
        crew.play("Di Eve Flo", "Flo", f"{date(2026, 1, 1) + timedelta(weeks=weeks)}T12:00")
    assert queries() == few
    assert queries() == queries(f"review/2026/players/{crew.id('Bo')}/") <= 2
