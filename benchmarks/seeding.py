"""Fill a site with made-up leagues whose last week is played but not yet crowned.

`python -m benchmarks.seeding COUNT [WEBHOOK_URL]` prints a line of JSON for each. Their
coronations are put off until `benchmarks.book.Book.make_due` brings them on.
"""

# ruff: noqa: E402 (models can be imported only once Django is set up)
import json
import os
import sys
from datetime import timedelta
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spoofleague.settings")
django.setup()

from django.db import transaction
from django.utils import timezone

from games.book.drafts import GameDraft, check_game
from games.models import Game, Seat
from spoofleague.leagues.calendar import WEEK, WEEKDAYS
from spoofleague.leagues.keys import make_token
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import create_league
from standings.rules.tallies import Change
from standings.tallies.services import apply_change

NAMES = ("Ada", "Bo", "Cy", "Dana", "Eli")
LOSERS = (0, 1, 0, 2, 0)  # seats counted from the king, who loses three games of five


def seed_league(number: int, webhook_url: str | None) -> dict[str, Any]:
    # The week began three days ago, so that no other ends in the middle of a run.
    weekday = WEEKDAYS[timezone.now().weekday() - 3]
    owner = create_league(f"Made-up crew {number}", NAMES, week_starts_on=weekday, made_up=True)
    league = owner.league
    league.running_week -= WEEK
    league.next_coronation += WEEK
    league.save()

    roster = roster_of(league)
    players, start = sorted(roster.names), league.calendar.start_of(league.running_week)
    drafts = [
        GameDraft(
            players,
            loser=players[(number + seat) % len(players)],
            played_at=start + timedelta(days=turn, hours=20),
        )
        for turn, seat in enumerate(LOSERS)
    ]
    games = Game.objects.bulk_create(check_game(league, roster, draft) for draft in drafts)
    Seat.objects.bulk_create(seat for game in games for seat in game.new_seats())
    apply_change(league, Change.of(league.calendar, added=[game.result for game in games]))
    if webhook_url:
        league.webhooks.create(url=webhook_url, format="json")
    return {
        "id": league.pk,
        "slug": league.slug,
        "token": make_token(owner, "Made-up script")[1],
        "players": players,
        "games": len(games),
        "king": players[number % len(players)],
    }


if __name__ == "__main__":
    count, url = int(sys.argv[1]), next(iter(sys.argv[2:]), None)
    for first in range(0, count, 100):
        with transaction.atomic():
            for index in range(first, min(first + 100, count)):
                print(json.dumps(seed_league(index, url)))
