"""Fills the configured database with one league of made-up games, and prints how to reach it.

python -m benchmarks.building GAMES [PLAYERS SEATS]
"""

import json
import os
import random
import sys
from datetime import timedelta
from typing import Any

import django

PLAYERS = 12
YEARS = 6


def build(count: int, players: int = PLAYERS, seats: int = 0) -> dict[str, Any]:
    """Unless `seats` is given, a table has from two to six."""
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.utils import timezone

    from games.book.drafts import GameDraft, check_game
    from games.championships.services import enter_result, start_championship
    from games.models import Action, Activity, Game, Seat
    from spoofleague.leagues import access, keys
    from spoofleague.leagues.roster import roster_of
    from spoofleague.leagues.services import create_league
    from standings.tallies.recounts import rebuild_standings

    call_command("migrate", verbosity=0)
    owner = create_league("Made up", [f"Player {n}" for n in range(players)], keeps_tab=True)
    league, dice, now = owner.league, random.Random(count), timezone.now()
    roster = roster_of(league)
    ids = [player.pk for player in roster.players]
    owner.player_id = ids[0]  # so that the home has a race to work out
    owner.save()
    games = []
    for number in range(count):
        table = dice.sample(ids, seats or dice.randint(2, 6))
        played_at = now - timedelta(days=365 * YEARS) * (1 - (number + 1) / count)
        draft = GameDraft(table, table[-1], played_at=played_at, out_order=table[:-1])
        game = check_game(league, roster, draft)
        game.logged_by = owner
        if number % 5 == 0:
            game.stake, game.amount_cents, game.owed = "soda run", 150, True
        if number % 5 == 1:
            game.note = "Player 0 called it"
        games.append(game)
    with transaction.atomic():
        Game.objects.bulk_create(games, 1000)
        Seat.objects.bulk_create([seat for game in games for seat in game.new_seats()], 5000)
        logged = {"league": league, "action": Action.LOGGED, "by": owner}
        entries = [Activity(game=g, at=g.played_at, after=g.snapshot(), **logged) for g in games]
        Activity.objects.bulk_create(entries, 1000)
    rebuild_standings(league)
    today = league.today
    season = league.seasons.create(
        name="Past", start=today - timedelta(500), end=today - timedelta(100)
    )
    cup = start_championship(league, "Past", ids[:PLAYERS])
    while tables := cup.read_draw().to_play:
        cup = enter_result(league, cup.pk, tables[0].id, tables[0].players)
    league.championships.update(changed_at=now - timedelta(100))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, over six years

    old, near_the_end = games[count // YEARS], games[25]
    return {
        "slug": league.slug,
        "token": keys.make_token(owner, "benchmark")[1],
        "cookie": f"{access.COOKIE_PREFIX}{league.slug}={keys.make_device_key(owner)}",
        "board": league.board_code,
        "players": ids,
        "player": ids[0],
        "season": season.pk,
        "championship": cup.pk,
        "old_game": str(old.uuid),
        "old_lineup": old.lineup,
        "old_day": league.calendar.week_at(old.played_at).isoformat(),
        "last_page": f"{near_the_end.played_at:%Y-%m-%dT%H:%M:%S.%fZ}_{near_the_end.pk}",
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "spoofleague.settings"
    django.setup()
    print(json.dumps(build(*map(int, sys.argv[1:]))))
