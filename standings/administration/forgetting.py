"""Forgetting a person: their names leave the book, and their games stay."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from django.db.models import F, Q, QuerySet

from games.models import Action
from games.players import find_player
from spoofleague.leagues.keys import tokens_of
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_changed, roster_of
from spoofleague.leagues.signals import player_forgotten
from spoofleague.leagues.text import NAME_LENGTH, name_key
from standings.administration.scrubbing import Scrubber
from standings.models import Decision


def _scrub_rows(
    rows: QuerySet[Any], fields: list[str], scrub: Callable[[str], str], **also: Any
) -> None:
    """`also` is set on each row that changes."""

    def scrubbed(value: Any) -> Any:
        if isinstance(value, dict):  # a game's snapshot
            return value | {field: scrub(value[field]) for field in ("stake", "note")}
        return value and scrub(value)

    changed = [
        (pk, new)
        for pk, *old in rows.values_list("pk", *fields).iterator()
        if (new := [scrubbed(value) for value in old]) != old
    ]
    for pk, values in changed:
        rows.model.objects.filter(pk=pk).update(**dict(zip(fields, values, strict=True)), **also)


def names_of(player: Player) -> list[str]:
    """Every name that a person has had, through renames and merges."""
    selves = [player, *player.aliases.all()]
    return list(dict.fromkeys(name for self in selves for name in (self.name, *self.former_names)))


def forget_player(league: League, player_id: int, by: Member | None = None) -> Player:
    """Anonymise a person under every name that they have had. Their games and crowns stand."""
    with writing(league):
        roster = roster_of(league)
        player = Player.objects.get(pk=find_player(league, player_id).pk)
        if player.forgotten:
            return player
        stand_in = next(n for i in count(1) if not roster.named(n := f"Former player {i}"))
        others = [other.name for other in roster.players if other != player]
        scrub = Scrubber(names_of(player), others, stand_in)
        league.players.filter(Q(pk=player.pk) | Q(merged_into=player)).update(
            name=stand_in, former_names=[], grade=None, born=None, archived=True, forgotten=True
        )
        league.players.filter(pk=player.pk).update(name_key=name_key(stand_in))
        league.members.filter(player=player, active=True).update(player=None)
        roster_changed(league)

        # A new revision, so that an edit that was begun earlier can't put the name back unseen.
        worded = league.games.exclude(stake="", note="")
        _scrub_rows(worded, ["stake", "note"], scrub, revision=F("revision") + 1)
        _scrub_rows(league.activity.all(), ["summary", "before", "after"], scrub)
        _scrub_rows(league.weeks.all(), ["named_reason"], scrub)
        _scrub_rows(Decision.objects.filter(week__league=league), ["named_reason"], scrub)
        for labelled in (league.seasons.all(), tokens_of(league)):
            _scrub_rows(labelled, ["name"], partial(scrub, limit=NAME_LENGTH))
        player.refresh_from_db()
        player_forgotten.send(Player, league=league, player=player, scrub=scrub)
        league.activity.create(action=Action.FORGOT, by=by, summary=f"They are now {stand_in}.")
    return player
