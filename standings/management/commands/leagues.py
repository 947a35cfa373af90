from typing import Any

import regex
from django.core.management import BaseCommand
from django.db.models import Max

from games.models import State
from spoofleague.leagues.models import League
from spoofleague.serving.upgrade import require_up_to_date

# What a terminal would obey, or take for a new line or a change of direction.
_NOT_TEXT = regex.compile(r"[\p{Control}\p{Zl}\p{Zp}\p{Bidi_Control}]")


class Command(BaseCommand):
    help = "List each league: its slug, games, latest activity and name."

    def handle(self, *args: Any, **options: Any) -> None:
        require_up_to_date()
        leagues = League.objects.order_by("slug")
        if not leagues:
            self.stderr.write("There are no leagues yet.")
            return
        # The name comes last, where no script's width or direction can move another column.
        rows = [("Slug", "Games", "Latest activity (UTC)", "Name"), *map(self._row, leagues)]
        width = max(len(slug) for slug, *_ in rows)
        for slug, games, latest, name in rows:
            self.stdout.write(f"{slug:{width}}  {games:>7}  {latest:21}  {name}")

    def _row(self, league: League) -> tuple[str, str, str, str]:
        games = league.games.filter(state=State.LIVE).count()
        latest = league.activity.aggregate(at=Max("at"))["at"] or league.created_at
        name = as_text(league.name, self.stdout.encoding)
        return league.slug, str(games), f"{latest:%Y-%m-%d %H:%M}", name


def as_text(words: str, encoding: str | None) -> str:
    """A user's words, with escapes in place of what a terminal can't show."""
    shown = _NOT_TEXT.sub(lambda found: ascii(found[0])[1:-1], words)
    return shown.encode(encoding or "utf-8", "backslashreplace").decode(encoding or "utf-8")
