"""Changing players: their details, and merging two into one."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.activity import note_activity
from games.drafts import renumbered
from games.models import Action, Game, Seat, State
from games.signals import players_merged
from spoofleague.bulk import update_many
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import check_name_is_free, roster_changed, roster_of
from spoofleague.leagues.text import clean_name, name_key
from spoofleague.refusals import Conflict, as_field_error, refuse

GRADES = (-1_000_000, 1_000_000)


def find_player(league: League, player_id: int) -> Player:
    """For reading only. A merged player's id finds the player that they became."""
    player = roster_of(league).get(player_id)
    if player is None:
        raise Http404
    return player


def update_player(league: League, player_id: int, changes: Mapping[str, Any], by: Member) -> Player:
    """Change any of name, archived, grade and born."""
    with writing(league):
        player = Player.objects.get(pk=find_player(league, player_id).pk)
        if not by.speaks_for(player):
            raise PermissionDenied("Only an owner, or the player themselves, can change a player.")
        was, changed, rename = player.name, [], {}
        if "name" in changes:
            with as_field_error("name"):
                name = clean_name(changes["name"])
                check_name_is_free(roster_of(league), name, for_player=player.pk)
            if name != was:
                player.name, player.name_key = name, name_key(name)
                player.former_names = [*player.former_names, was]
                player.forgotten = False
                changed.append("name")
                rename = {"was": was, "now": name}
        if changes.get("archived", player.archived) != player.archived:
            player.archived = changes["archived"]
            changed.append("archived" if player.archived else "returned")
        if changes.get("grade", player.grade) != player.grade:
            player.grade = changes["grade"]
            changed.append("grade")
        if changes.get("born", player.born) != player.born:
            player.born = changes["born"]
            if player.born and not date(1900, 1, 1) <= player.born <= timezone.now().date():
                raise refuse("born", "A date of birth must be between 1900 and today.")
            changed.append("born")
        if changed:
            player.save()
            roster_changed(league)
            note_activity(league, Action.PLAYER, by, player=player.pk, changed=changed, **rename)
    return player


class TheyMet(Conflict):
    def __init__(self, league: League, one: Player, other: Player, met: QuerySet[Game]) -> None:
        self.games = list(met.order_by("-played_at")[:20])
        zone, count = league.calendar.zone, met.count()
        times = ", ".join(f"{g.played_at.astimezone(zone):%Y-%m-%d %H:%M}" for g in self.games[:5])
        super().__init__(
            f"{one.name} and {other.name} sat at the same table, so they can't be one person: "
            f"{times}{f' and {count - 5} more' if count > 5 else ''}. "
            "If that is a mistake, correct the players of those games first, voided ones too.",
            games=[str(game.uuid) for game in self.games],
        )


def merge_players(league: League, player_id: int, into_id: int, by: Member | None = None) -> int:
    """Give all of one player's games to another, and return how many counted games moved."""
    with writing(league):
        player, into = find_player(league, player_id), roster_of(league).get(into_id)
        if into is None:
            raise refuse("into", f"Player {into_id} is not in this league.")
        if player_id != player.pk:
            if into == player:
                return 0  # merged already: this is a retry
            raise Conflict(f"That player has already been merged into {player.name}.")
        if into == player:
            raise refuse("into", "A player can't be merged into themselves.")
        theirs = Game.objects.filter(seats__player=player)
        if (met := theirs.filter(seats__player=into)).exists():
            if (shown := met.exclude(state=State.STAGED)).exists():
                raise TheyMet(league, player, into, shown)
            raise Conflict(
                f"{player.name} and {into.name} sit at the same table in an import that is being "
                "added or undone. Try again when it has finished."
            )

        moved = theirs.filter(state=State.LIVE).count()
        _reseat(theirs, player, into)
        _absorb(league, player, into)
        note_activity(league, Action.MERGED, by, player=player.pk, into=into.pk)
        players_merged.send(Player, league=league, player=player.pk, into=into.pk, by=by)
    return moved


def _reseat(games: QuerySet[Game], player: Player, into: Player) -> None:
    def new_id(old: int) -> int:
        return into.pk if old == player.pk else old

    fields = ("lineup", "decided", "out_order", "first_caller", "rounds", "revision")
    changed = list(games.values("id", "state", *fields))
    for game in changed:
        game.update(renumbered(game, new_id))
        game["revision"] += game["state"] != State.STAGED
    update_many(Game, fields, changed)
    Seat.objects.filter(player=player).update(player=into)


def _absorb(league: League, player: Player, into: Player) -> None:
    claimed = league.members.filter(player=into, active=True).exists()
    if claimed:
        league.members.filter(player=player, active=True).update(player=None)
    league.members.filter(player=player).update(player=into)
    league.players.filter(merged_into=player).update(merged_into=into)
    league.players.filter(pk=player.pk).update(merged_into=into, name_key=None, born=None)
    league.players.filter(pk=into.pk).update(
        grade=player.grade if into.grade is None else into.grade,
        born=into.born or player.born,
        archived=into.archived and player.archived,
        forgotten=into.forgotten and player.forgotten,  # or there is a name to forget again
    )
    roster_changed(league)
