"""Every figure in a review is checked against the games."""

import random
from datetime import date, timedelta

import pytest

from games.book.corrections import void_game
from spoofleague.api.base import present
from spoofleague.leagues.roster import roster_of
from standings.crowns.overrides import name_king
from standings.manage.guest.services import correct_guest, make_regular
from standings.manage.merge.services import merge_players
from standings.records.profile import Profile
from standings.review.api import ReviewSerializer
from standings.review.cards import Kind
from standings.review.occasions import season_occasion, year_occasion
from standings.review.queries import review_of
from standings.seasons.services import add_season
from tests.crew import Crew
from tests.standings.review.naive import Book

pytestmark = pytest.mark.postgresql

NAMES = ["Ash", "Bo", "Cy", "Di", "Eve", "Gus", "Bob"]
STAKES = ["", "", "the round", "The Round", "crisps"]
SEASONS = [("2025-12-10", "2026-01-20"), ("2026-01-21", "2026-01-21"), ("2026-02-15", "2026-02-28")]
NAMED_WEEK = date(2026, 1, 12)


def random_league(seed, rule):
    """Gus is a guest, Eve was one until this week, and Bob turns out to be Bo."""
    dice = random.Random(seed)
    crew = Crew(players=NAMES, crown_rule=rule, time_zone="America/Chicago", week_start_hour=6)
    for guest in crew.ids("Eve Gus"):
        correct_guest(crew.league, guest, True)
    days = [date(2025, 11, 3) + timedelta(n) for n in range(127) if n // 7 not in (3, 12, 13)]
    days = [*dice.choices(days, k=120), *[date(2026, 1, 1), date(2026, 1, 21)] * 4]
    for number, day in enumerate(days):
        table = dice.sample(NAMES[:-1], dice.randint(2, 5))
        table = ["Bob" if name == "Bo" and dice.random() < 0.4 else name for name in table]
        at = f"{day}T{dice.choice([0, 5, 6, 7, 23]):02}:{number % 60:02}:{number // 60:02}"
        if dice.random() < 0.15:
            game = crew.play(table, winner=table[0], at=at, stake=dice.choice(STAKES))
        else:
            stake, cents = dice.choice(STAKES), dice.choice([None, None, 150])
            loser = "Gus" if "Gus" in table and dice.random() < 0.5 else table[0]
            game = crew.play(table, loser, at, stake=stake, amount_cents=cents)
        if dice.random() < 0.1:
            void_game(crew.league, game.uuid)
    name_king(crew.league, NAMED_WEEK, crew.id("Bob"), "On leave", crew.owner)
    merge_players(crew.league, crew.id("Bob"), crew.id("Bo"))
    make_regular(crew.league, crew.id("Eve"))
    return crew


def as_naive(reply):
    def feat(given):
        days = {key: given[key] and date.fromisoformat(given[key]) for key in ("start", "end")}
        ids = {key: given[key] and given[key]["id"] for key in ("player", "rival")}
        orders = sorted((order["stake"].lower(), order["times"]) for order in given["orders"])
        return given | days | ids | {"orders": orders}

    def cards(review):
        return [(c["kind"], c["figure"], list(map(feat, c["feats"]))) for c in review["cards"]]

    players = {
        each["player"]["id"]: (each["played"], each["wins"], each["losses"], cards(each))
        for each in reply["players"]
    }
    return {"games": reply["games"], "crowns": reply["crowns"], "cards": cards(reply)}, players


@pytest.mark.parametrize(
    ("seed", "rule"), [(1, "loss_rate"), (2, "loss_rate"), (3, "over_par"), (4, "most_losses")]
)
def test_every_figure_of_a_year_and_a_season_is_what_the_games_give(clock, db, seed, rule):
    crew = random_league(seed, rule)
    book = Book(crew.league, {NAMED_WEEK: crew.id("Bo")})
    replies = [crew.get("review/2025/"), crew.get("review/2026/")]
    for first, last in SEASONS:
        days = map(date.fromisoformat, (first, last))
        season = add_season(crew.league, first, *days, None)
        review = review_of(season_occasion(crew.league, season.pk))
        whole = vars(review) | {"so_far": False, "players": review.players.values()}
        replies.append(present(ReviewSerializer, whole, roster_of(crew.league)))

    for reply in replies:
        first, last = (date.fromisoformat(reply["period"][end]) for end in ("start", "end"))
        assert as_naive(reply) == book.review(first, last)
    kinds = {c["kind"] for reply in replies for p in reply["players"] for c in p["cards"]}
    assert kinds == set(Kind)


def test_a_leagues_only_year_agrees_with_the_players_pages(clock, crew):
    dice, names = random.Random(5), NAMES[:5]
    for number in range(60):
        table = dice.sample(names, dice.randint(2, 4))
        crew.play(table, table[0], f"{date(2026, 1, 5) + timedelta(number)}T20:00")
    league, compared = crew.league, set()
    for pk, review in review_of(year_occasion(league, 2026)).players.items():
        profile = Profile(league, roster_of(league)[pk])
        losing, longest = profile.career.longest_losing_streak, profile.as_king.longest
        theirs = {
            Kind.CROWNS: profile.as_king.crowns,
            Kind.REIGN: longest and longest.weeks,
            Kind.NEMESIS: profile.nemesis and profile.nemesis.record.losses,
            Kind.LOSING_STREAK: losing and losing.games,
        }
        for card in review.cards:
            if card.kind in theirs:
                compared.add(card.kind)
                assert card.figure == theirs[card.kind]
            if card.kind == Kind.NEMESIS:
                assert profile.nemesis.rival.pk == card.rivals[0]
    assert len(compared) == 4


def test_a_game_in_the_hour_that_the_clocks_repeat_counts_for_its_own_day(clock, db):
    crew = Crew(time_zone="Antarctica/Troll", week_start_hour=2)  # 03:00 goes back to 01:00
    for at in ("00:30", "01:30", "02:30"):
        crew.play("Ash Bo", "Bo", f"2025-10-26T{at}Z", stake="tea")
    for day, games in ((date(2025, 10, 25), 1), (date(2025, 10, 26), 2)):
        season = add_season(crew.league, str(day), day, day, None)
        review = review_of(season_occasion(crew.league, season.pk))
        assert review.games == review.players[crew.id("Bo")].record.played == games
