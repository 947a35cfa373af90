"""The parts of the home that change only with the book. Most are the same for everybody."""

from functools import partial
from typing import Any

from django.utils.safestring import SafeString

from games.book.duplicates.flags import flagged_games
from games.book.queries import latest_games
from games.championships.featured import featured_championships, still_featured
from games.championships.lead import Lead
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.pieces import render_piece
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import throne_of
from standings.home.race import race_of, rows_in_danger
from standings.home.spoof_off import counted_out_of, seats_for
from standings.rules.race import Race
from standings.rules.ranking import Row

_LETTERS_IN_TWO_LINES = 80


class HomeParts:
    """Shared between members: what `seen_by` is told is all that it shows of a viewer."""

    def __init__(self, league: League) -> None:
        self._league, self._throne = league, throne_of(league)
        self._rows = {row.record.player: row for row in self._throne.table.rows}
        self._danger = rows_in_danger(league, self._throne)
        self._flagged = flagged_games(league).count()
        self._acts = featured_championships(league, partial(Lead, league))
        self._reign = self._render_reign(is_you=False)
        self._danger_lines = {row.record.player: self._render_line(row) for row in self._danger}
        self._spoof_off = self._render_spoof_off()
        self._latest = self._render_latest()

    def seen_by(self, member: Member) -> dict[str, Any]:
        """What home/home.html takes."""
        king, you = self._throne.king, member.player_id
        is_king = king is not None and king.player.pk == you
        return {
            "stage": [lead.seen_by(you, member.is_shared) for lead in still_featured(self._acts)],
            "throne": self._render_reign(is_you=True) if is_king else self._reign,
            "this_week": self._render_this_week(member),
        }

    def _render_this_week(self, member: Member) -> SafeString:
        league, you = member.league, member.player_id
        race = race_of(league, self._throne, you) if you and self._latest else None
        lines = self._danger_lines
        if you in self._rows:  # in its place, or else last
            lines = lines | {you: self._render_line(self._rows[you], is_you=True)}
        return self._render(
            "home/this_week.html",
            is_owner=member.is_owner,
            is_shared=member.is_shared,
            flagged=self._flagged,
            race=race,
            table_is_folded=bool(self._danger and race and _is_long(league, race)),
            danger=self._danger,
            lines=lines.values(),
            spoof_off=self._spoof_off,
            latest=self._latest,
        )

    def _render_reign(self, is_you: bool) -> SafeString:
        last_week = self._league.running_week - WEEK
        return self._render("home/throne.html", last_week=last_week, is_you=is_you)

    def _render_line(self, row: Row, is_you: bool = False) -> SafeString:
        place = {"is_heir": [row] == self._danger[:1], "in_danger": row in self._danger}
        return self._render("home/danger_row.html", row=row, is_you=is_you, **place)

    def _render_spoof_off(self) -> SafeString | None:
        if not self._throne.level:
            return None
        seats, out_of = seats_for(self._throne), counted_out_of(self._throne)
        return self._render("home/spoof_off.html", seats=seats, counted_out_of=out_of)

    def _render_latest(self) -> SafeString | None:
        if games := latest_games(self._league, 3):
            day = self._league.calendar.day_of(games[0].played_at)
            return self._render("home/latest.html", games=games, latest_day=day)
        return None

    def _render(self, template: str, **context: Any) -> SafeString:
        return render_piece(self._league, template, throne=self._throne, **context)


def _is_long(league: League, race: Race) -> bool:
    """Whether the names at the table would push the danger zone off a phone's first screen."""
    names = roster_of(league).names
    letters = len(", ".join(names[player] for player in race.table))
    return not race.guest and letters > _LETTERS_IN_TWO_LINES
