import random
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from math import ceil

import pytest

from standings.crowns.overriding import name_king
from tests.crew import PLAYERS, Crew

MONDAY = datetime(2026, 3, 9, 8, tzinfo=UTC)
NOTHING = {"wins_to_escape": None, "passes_to": None, "losses_from_crown": None}


def race(crew, name):
    figures = crew.get(f"players/{crew.id(name)}/race/")
    return figures | {"passes_to": figures["passes_to"] and figures["passes_to"]["name"]}


def heir_after(games, rule):
    """The crown's rules, written again from scratch. A game is its players and its losers."""
    theirs = {p: [game for game in enumerate(games) if p in game[1][0]] for p in PLAYERS}
    qualifying = min(10, ceil(max(map(len, theirs.values())) / 3))

    def how_bad(player):
        played = len(theirs[player])
        lost_in = [number for number, (_, losers) in theirs[player] if player in losers]
        par = sum(Fraction(len(losers), len(table)) for _, (table, losers) in theirs[player])
        losses = len(lost_in)
        badness = {
            "loss_rate": Fraction(losses, max(played, qualifying)),
            "over_par": losses - par,
            "most_losses": losses,
        }
        added = PLAYERS.index(player)
        return badness[rule], losses - par, losses, losses - played, max(lost_in), -added

    return max((p for p in PLAYERS if any(p in lost for _, lost in games)), key=how_bad)


def played_out(games, rule, player):
    """Sit the player down with strangers, who have no record, until the crown moves."""
    table = [player, *["a stranger"] * (len(games[-1][0]) - 1)]
    is_heir = heir_after(games, rule) == player
    another = (table, ["a stranger"] if is_heir else [player])
    for count in range(1, 11):
        heir = heir_after(games + [another] * count, rule)
        if is_heir and heir != player:
            return NOTHING | {"heir": True, "wins_to_escape": count, "passes_to": heir}
        if not is_heir and heir == player:
            return NOTHING | {"heir": False, "losses_from_crown": count}
    return NOTHING | {"heir": is_heir}


@pytest.mark.parametrize("rule", ["loss_rate", "over_par", "most_losses"])
def test_the_race_agrees_with_playing_the_games_out(clock, db, rule):
    crew, dice, games, seen = Crew(crown_rule=rule), random.Random(rule), [], set()
    for number in range(45):
        table = dice.sample(PLAYERS[: 3 + number // 6], dice.randint(2, min(5, 3 + number // 6)))
        decided, at = max(dice.choices(table, k=2)), MONDAY + timedelta(minutes=number)
        if dice.random() < 0.15:
            crew.play(table, winner=decided, at=at)
            games.append((table, [player for player in table if player != decided]))
        else:
            crew.play(table, loser=decided, at=at)
            games.append((table, [decided]))
        for player in PLAYERS:
            figures = race(crew, player)
            assert figures == played_out(games, rule, player), (number, player)
            seen |= {name for name, figure in figures.items() if figure}
    assert seen == {"heir", *NOTHING}


def test_in_a_week_with_no_games_everybody_is_one_loss_away(clock, crew):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    assert race(crew, "Bo") == NOTHING | {"heir": False, "losses_from_crown": 1}


def test_the_only_loser_cannot_escape_by_winning(clock, db):
    crew = Crew(crown_rule="over_par")
    crew.play("Ash Bo", "Bo")
    assert race(crew, "Bo") == NOTHING | {"heir": True}


def test_imagined_tables_are_the_size_of_the_latest_that_counts_this_week(clock, db):
    crew = Crew(crown_rule="over_par")
    clock.move_to("2026-03-15T23:55Z")
    crew.play("Ash Bo Cy Di", "Ash", at="2026-03-15T10:00Z")
    crew.play("Ash Bo", "Ash", at="2026-03-15T09:00Z")
    crew.play("Eve Flo", "Eve", at="2026-03-16T00:01Z")
    # Ash is 1.25 over par. Each loss adds 0.75 at a table of four, and 0.5 at a table of two.
    assert race(crew, "Flo")["losses_from_crown"] == 2


def test_a_named_king_ends_the_race(clock, crew):
    crew.play("Ash Bo", "Bo")
    name_king(crew.league, date(2026, 3, 9), crew.id("Di"), "Asked for it", crew.owner)
    assert race(crew, "Di") == NOTHING | {"heir": True}
    assert race(crew, "Bo") == NOTHING | {"heir": False}
