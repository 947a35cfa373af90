"""Forgetting a person: their names leave the book, and their games stay."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import Http404

from games.activity import note_activity
from games.models import Action
from games.players import find_player
from spoofleague.bulk import update_many
from spoofleague.leagues.keys import tokens_of
from spoofleague.leagues.locking import short_step, writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_changed, roster_of
from spoofleague.leagues.signals import player_forgotten
from spoofleague.leagues.text import NAME_LENGTH, name_key, scrub_json
from spoofleague.snapshots import snapshot
from standings.administration.scrubbing import Scrubber
from standings.models import Decision

_FEW = 20  # rows to read at a time: each may hold thousands of rounds
_SECONDS_A_STEP = 0.2


def names_of(player: Player) -> list[str]:
    """Every name that a person has had, through renames and merges."""
    selves = [player, *player.aliases.all()]
    return list(dict.fromkeys(name for self in selves for name in (self.name, *self.former_names)))


def forget_player(league: League, player_id: int, by: Member | None = None) -> Player:
    """Anonymise a person under every name that they have had. Their games and crowns stand."""
    with writing(league):
        player = Player.objects.get(pk=find_player(league, player_id).pk)
        if not player.forgotten:
            _give_stand_in(league, player, by)
    _scrub_the_book(league, player)
    return player


def finish_forgetting() -> None:
    """Carry on where a process that was killed left off."""
    unfinished = Player.objects.filter(forgotten=True, league__in=League.objects.all())
    for player in unfinished.exclude(former_names=[]).select_related("league"):
        with suppress(Http404):  # the league has just been deleted
            _scrub_the_book(player.league, player)


def _give_stand_in(league: League, player: Player, by: Member | None) -> None:
    """The names stay in `former_names` until the book has been cleaned of them."""
    roster, names = roster_of(league), names_of(player)
    stand_in = next(n for i in count(1) if not roster.named(n := f"Former player {i}"))
    league.players.filter(Q(pk=player.pk) | Q(merged_into=player)).update(
        name=stand_in, former_names=[], grade=None, born=None, archived=True, forgotten=True
    )
    league.players.filter(pk=player.pk).update(name_key=name_key(stand_in), former_names=names)
    league.members.filter(player=player, active=True).update(player=None)
    roster_changed(league)
    player.refresh_from_db()
    player_forgotten.send(Player, league=league, player=player, scrub=_scrubber(league, player))
    note_activity(league, Action.FORGOT, by, stand_in=stand_in)


def _scrubber(league: League, player: Player) -> Scrubber:
    others = [other.name for other in roster_of(league).players if other != player]
    return Scrubber(player.former_names, others, player.name)


def _scrub_the_book(league: League, player: Player) -> None:
    """Each table comes before the history that may copy from it meanwhile."""
    if not player.former_names:
        return
    scrub = _scrubber(league, player)
    # A new revision, so that an edit that was begun earlier can't put the name back unseen.
    worded = league.games.exclude(stake="", note="")
    _rewrite(league, worded, ["stake", "note"], scrub, revision=F("revision") + 1)
    _rewrite(league, league.weeks.all(), ["named_reason"], scrub)
    _rewrite(league, Decision.objects.filter(week__league=league), ["named_reason"], scrub)
    for labelled in (league.seasons.all(), league.championships.all(), tokens_of(league)):
        _rewrite(league, labelled, ["name"], partial(scrub, limit=NAME_LENGTH))
    _scrub_activity(league, player, scrub)
    with writing(league):
        league.players.filter(pk=player.pk, forgotten=True).update(former_names=[])
        roster_changed(league)
    player.former_names = []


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

    def game_as_it_was(game: dict[str, Any]) -> dict[str, Any]:
        return game | {field: game[field] and scrub(game[field]) for field in ("stake", "note")}

    _rewrite(
        league, league.activity.filter(game__isnull=False), ["before", "after"], game_as_it_was
    )
    _rewrite(league, league.activity.filter(game=None), ["details"], details)
    _rewrite(league, league.activity.exclude(summary=""), ["summary"], sentence)


def _rewrite(
    league: League, rows: QuerySet[Any], fields: list[str], clean: Callable[[Any], Any], **also: Any
) -> None:
    """Find the rows to clean with no lock, then clean a few at a time. `also` is set on each."""

    def cleaned(some: QuerySet[Any]) -> Iterator[dict[str, Any]]:
        for row in some.values("id", *fields).iterator(_FEW):
            if (new := row | {f: row[f] and clean(row[f]) for f in fields}) != row:
                yield new

    with snapshot():
        ids = [row["id"] for row in cleaned(rows)]
    while ids:
        with short_step(league):
            deadline = time.monotonic() + _SECONDS_A_STEP
            while ids and time.monotonic() < deadline:
                few = rows.model.objects.filter(pk__in=ids[-_FEW:])
                del ids[-_FEW:]
                update_many(rows.model, fields, list(cleaned(few)))
                if also:
                    few.update(**also)
