"""Saving a whiteboard: new names, totals and the king, all or nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games.players.carried_totals import NOTHING_CARRIED, carry_totals
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import Carried, League, Member, Player
from spoofleague.leagues.roster import add_players, roster_of
from standings.crowns.copied_kings import copy_king


@dataclass(frozen=True)
class Line:
    who: int | str  # a player's id, or a name that was typed
    shown: Carried
    typed: Carried
    is_king: bool = False


def copy_whiteboard(
    league: League, lines: Sequence[Line], king_changed: bool, by: Member | None
) -> None:
    """Save what this person changed. Any other figure stays as it now is."""
    with writing(league):
        players = _players_of(league, lines)
        lines_of = defaultdict(list)
        for line in lines:
            lines_of[players[line.who]].append(line)
        totals = {player.pk: _totals(player, theirs) for player, theirs in lines_of.items()}
        carry_totals(league, totals, by)
        if king_changed:
            king = next((players[line.who].pk for line in lines if line.is_king), None)
            copy_king(league, king, by)


def _players_of(league: League, lines: Sequence[Line]) -> dict[int | str, Player]:
    """A typed name is added, unless it is somebody's by now, as when a page is sent twice."""
    roster = roster_of(league)
    found = {
        line.who: roster.known_as(line.who) if isinstance(line.who, str) else roster[line.who]
        for line in lines
    }
    players = {who: player for who, player in found.items() if player}
    if names := [str(who) for who in found if who not in players]:
        players.update(zip(names, add_players(league, names), strict=True))
    return players


def _totals(player: Player, lines: Sequence[Line]) -> Carried:
    """A player has several lines, or another's, if there was a merge while the page was open."""
    merged = any(isinstance(line.who, int) and line.who != player.pk for line in lines)
    figures = []
    for column, stored in enumerate(player.carried or NOTHING_CARRIED):
        shown = sum(line.shown[column] for line in lines)
        typed = sum(line.typed[column] for line in lines)
        if typed in (shown, stored):
            figures.append(stored)
        elif merged:  # what is stored may hold figures that this page never showed
            figures.append(max(0, stored + typed - shown))
        else:
            figures.append(typed)
    return Carried(*figures)
