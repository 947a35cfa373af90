import os
import random
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from games.book.drafts import GameDraft
from games.book.services import record_game
from games.championships.services import enter_result, start_championship
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.commands import owner_signin
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import add_players, roster_changed, roster_of
from spoofleague.leagues.services import create_league
from spoofleague.management.commands import serve
from spoofleague.serving.upgrade import bring_up_to_date
from standings.models import Decision
from standings.tallies.recounts import rebuild_standings

NAMES = ["Ash", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Zoë"]
EMBLEMS = {"Di": "🦊", "Gus": "🍺", "Zoë": "🐙"}
STAKES = ["the round", "the round", "the round", "coffee", "chip run"]
DAYS = 400


class Command(serve.Command):
    help = "Open a league with a year of made-up games, and print a link that signs you in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--serve", action="store_true", help="run the site too, with the options below"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Here and in the site's processes: that folder is for the real site's backups.
        settings.BACKUP_DIR = None
        os.environ.pop("SPOOFLEAGUE_BACKUP_DIR", None)
        if options.get("serve"):
            os.environ["SPOOFLEAGUE_DEMO"] = "true"
            super().handle(*args, **options)
        elif any(options.get(name) for name in ("port", "url", "funnel")):
            raise CommandError("--port, --url and --funnel go with --serve.")
        else:
            bring_up_to_date(self.stdout.write)
            self.stdout.write(owner_signin(_demo_league()))

    def more_to_say(self, site: str) -> str:
        return f"\n\n{owner_signin(_demo_league(), site)}"


def _demo_league() -> League:
    return League.objects.filter(made_up=True).first() or make_demo_league()


@transaction.atomic
def make_demo_league() -> League:
    dice, now = random.Random(1959), timezone.now()
    tab = {"keeps_tab": True, "tab_starts_on": now.date() - 2 * DAY}
    owner = create_league("Night Shift (demo)", NAMES, made_up=True, calling_order="pub", **tab)
    league = owner.league
    for name, emoji in EMBLEMS.items():
        league.players.filter(name=name).update(emblem=emoji)
    roster_changed(league)
    players = [player.pk for player in roster_of(league).players]
    for days_ago in range(DAYS, -1, -1):
        for game in range(dice.choice([0, 0, 0, 1, 2, 3]) if days_ago > 10 else 3):
            table = dice.sample(players[: dice.choice([5, 6, 8])], dice.randint(3, 5))
            staked = dice.random() < 0.6
            draft = GameDraft(
                players=table,
                loser=table[-1],
                out_order=table[:-1] if dice.random() < 0.5 else None,
                played_at=now - days_ago * DAY - timedelta(minutes=100 - 23 * game),
                stake=dice.choice(STAKES) if staked else "",
                amount_cents=dice.choice([150, 200]) if staked and days_ago < 3 else None,
            )
            record_game(league, draft, owner)
    [guest] = add_players(league, ["Visiting Val"], guest=True)
    visit = GameDraft(players=[*players[:3], guest.pk], loser=guest.pk, played_at=now - DAY / 12)
    record_game(league, visit, owner)
    # Logged all at once, each game moved its week's crown. Keep only the final decisions.
    league.weeks.all().delete()
    rebuild_standings(league, Decision.CORONATION)
    first, second = league.today - DAYS * DAY, league.today - 4 * DAY
    league.seasons.create(name="Opening season", start=first, end=second - DAY)
    league.seasons.create(name="Second season", start=second, end=league.today + 90 * DAY)
    _play_a_championship(league, [*players, guest.pk], owner, dice)
    return league


def _play_a_championship(
    league: League, players: list[int], owner: Member, dice: random.Random
) -> None:
    championship = start_championship(league, "The Canteen Cup", players, 4, owner)
    while tables := championship.read_draw().to_play:
        order = dice.sample(tables[0].players, len(tables[0].players))
        championship = enter_result(league, championship.pk, tables[0].id, order, owner)
    last_week = timezone.now() - 7 * DAY
    league.championships.update(started_at=last_week - DAY / 12, changed_at=last_week)
