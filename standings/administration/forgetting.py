"""Forgetting a person: their names leave the book, and their games stay."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from django.db.models import F, Q, QuerySet

from games.activity import note_activity
from games.models import Action
from games.players import find_player
from spoofleague.leagues.keys import tokens_of
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_changed, roster_of
from spoofleague.leagues.signals import player_forgotten
from spoofleague.leagues.text import NAME_LENGTH, name_key, scrub_json
from standings.administration.scrubbing import Scrubber
from standings.models import Decision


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
        _rewrite(worded, ["stake", "note"], scrub, revision=F("revision") + 1)
        _scrub_activity(league, player, scrub)
        _rewrite(league.weeks.all(), ["named_reason"], scrub)
        _rewrite(Decision.objects.filter(week__league=league), ["named_reason"], scrub)
        for labelled in (league.seasons.all(), tokens_of(league)):
            _rewrite(labelled, ["name"], partial(scrub, limit=NAME_LENGTH))
        player.refresh_from_db()
        player_forgotten.send(Player, league=league, player=player, scrub=scrub)
        note_activity(league, Action.FORGOT, by, stand_in=stand_in)
    return player


def _scrub_activity(league: League, player: Player, scrub: Scrubber) -> None:
    selves = {player.pk, *player.aliases.values_list("pk", flat=True)}

    def details(stored: dict[str, Any]) -> dict[str, Any]:
        if "was" not in stored:
            return scrub_json(stored, scrub)
        if stored["player"] in selves:  # the names of their own rename
            return {key: value for key, value in stored.items() if key not in ("was", "now")}
        return stored | {key: scrub(stored[key], NAME_LENGTH) for key in ("was", "now")}

    def sentence(summary: str) -> str:
        """As release 1.0.0 stored them."""
        name = scrub.stand_in
        clean = scrub(summary).replace(f"Renamed {name} to {name}.", f"Renamed {name}.")
        return clean.replace(f"Merged {name} into {name}.", f"Merged two records of {name}.")

    _rewrite(league.activity.all(), ["details", "before", "after"], details)
    _rewrite(league.activity.exclude(summary=""), ["summary"], sentence)


def _rewrite(
    rows: QuerySet[Any], fields: list[str], clean: Callable[[Any], Any], **also: Any
) -> None:
    """`also` is set on each row that changes."""
    changed = [
        (pk, new)
        for pk, *old in rows.values_list("pk", *fields).iterator()
        if (new := [value and clean(value) for value in old]) != old
    ]
    for pk, values in changed:
        rows.model.objects.filter(pk=pk).update(**dict(zip(fields, values, strict=True)), **also)
