"""Adds made-up leagues whose members have all played this week, and prints how to reach them.

python -m benchmarks.pub.building LEAGUES MEMBERS
"""

# ruff: noqa: E402 (models can be imported only once Django is set up)
import json
import os
import random
import sys
from datetime import timedelta
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spoofleague.settings")
django.setup()

from django.db import connection, transaction
from django.utils import timezone

from games.book.drafts import GameDraft, check_game
from games.models import Game, Seat
from spoofleague.leagues import access, keys
from spoofleague.leagues.calendar import WEEKDAYS
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import create_league
from standings.tallies.recounts import rebuild_standings

DAYS_AGO = (1, 2, 8, 15)  # on each, every player is dealt into a game


def build(size: int, dice: random.Random) -> dict[str, Any]:
    now = timezone.now()
    # The week began three days ago, so that it does not end in the middle of a run.
    weekday = WEEKDAYS[now.weekday() - 3]
    names = [f"Player {number}" for number in range(size)]
    owner = create_league("Made-up pub", names, week_starts_on=weekday)
    league, roster = owner.league, roster_of(owner.league)
    players = sorted(roster.names)

    drafts = []
    for days in DAYS_AGO:
        for seat, player in enumerate(players):
            table = [player, *dice.sample(players[:seat] + players[seat + 1 :], 4)]
            played_at = now - timedelta(days=days) + timedelta(hours=4) * seat / size
            drafts.append(GameDraft(table, dice.choice(table), played_at=played_at))
    with transaction.atomic():
        games = Game.objects.bulk_create(check_game(league, roster, draft) for draft in drafts)
        Seat.objects.bulk_create(seat for game in games for seat in game.new_seats())
        owner.player_id = players[0]
        owner.save()
        members = [owner]
        for player in players[1:]:
            members.append(league.members.create(number=len(members) + 1, player_id=player))
        secrets = [keys.make_device_key(member) for member in members]
    rebuild_standings(league)
    return {
        "slug": league.slug,
        "board_code": league.board_code,
        "players": players,
        "cookies": [f"{access.COOKIE_PREFIX}{league.slug}={secret}" for secret in secrets],
    }


if __name__ == "__main__":
    count, size = map(int, sys.argv[1:])
    print(json.dumps([build(size, random.Random(number)) for number in range(count)]))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as autovacuum would have
