"""Forgetting a person: their names leave the book, and their games stay."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import Http404

from games.activity.services import note_activity
from games.models import Action, Game
from games.players.services import find_player
from spoofleague.db.bulk import update_many
from spoofleague.db.snapshots import snapshot
from spoofleague.leagues.locks import short_step, writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_changed
from spoofleague.leagues.signals import player_forgotten
from spoofleague.leagues.text import name_key
from standings.manage.forget.previews import preview_forgetting, scrubber_for
from standings.manage.forget.scrubber import Choices, Scrubber
from standings.manage.forget.typed_fields import ROWS_AT_A_TIME, TypedField, typed_fields
from standings.manage.wipes import ask_for_wipe, wipe_if_quick

_SECONDS_A_STEP = 0.2
_DEFAULTS = Choices()


def forget_player(
    league: League,
    player_id: int,
    by: Member | None = None,
    choices: Choices = _DEFAULTS,
    seen: str | None = None,
) -> Player:
    """Anonymise a person under every name that they have had. Their games and crowns stand.

    `seen` is from the preview. Asking again finishes the work, by the choices first made.
    """
    player = find_player(league, player_id)
    if not player.forgotten and (any(choices) or seen is not None):
        preview_forgetting(league, player, choices).check(seen)
    with writing(league):
        player = Player.objects.get(pk=find_player(league, player_id).pk)
        if not player.forgotten:
            _give_stand_in(league, player, by, choices)
    _scrub_texts(league, player)
    wipe_if_quick()
    return player


def finish_forgetting() -> None:
    """Carry on where a process that was killed left off."""
    unfinished = Player.objects.filter(forgotten=True, league__in=League.objects.all())
    for player in unfinished.exclude(former_names=[]).select_related("league"):
        with suppress(Http404):  # the league has just been deleted
            _scrub_texts(player.league, player)


def _give_stand_in(league: League, player: Player, by: Member | None, choices: Choices) -> None:
    """The names and the choices stay on the player's row until the book has been cleaned."""
    scrub = scrubber_for(league, player, choices)
    league.players.filter(Q(pk=player.pk) | Q(merged_into=player)).update(
        name=scrub.stand_in,
        former_names=[],
        emblem=None,
        grade=None,
        born=None,
        archived=True,
        forgotten=True,
    )
    league.players.filter(pk=player.pk).update(
        name_key=name_key(scrub.stand_in),
        former_names=scrub.names,
        forgetting_choices={field: sorted(ids) for field, ids in choices._asdict().items()},
    )
    league.members.filter(player=player, active=True).update(player=None)
    roster_changed(league)
    player.refresh_from_db()
    player_forgotten.send(Player, league=league, scrub=scrub.in_a_message)
    note_activity(league, Action.FORGOT, by, stand_in=scrub.stand_in)


def _scrub_texts(league: League, player: Player) -> None:
    if not player.former_names:
        return
    chosen = {field: frozenset(ids) for field, ids in (player.forgetting_choices or {}).items()}
    scrub = scrubber_for(league, player, Choices(**chosen))
    for field in typed_fields(league, player):
        _rewrite(league, field, scrub)
    with writing(league):
        # Again, for a message that was made meanwhile from a text not yet cleaned.
        player_forgotten.send(Player, league=league, scrub=scrub.in_a_message)
        finished = league.players.filter(pk=player.pk, forgotten=True)
        finished.update(former_names=[], forgetting_choices=None)
        roster_changed(league)
        ask_for_wipe()
    player.former_names, player.forgetting_choices = [], None


def _rewrite(league: League, field: TypedField, scrub: Scrubber) -> None:
    """Find the rows to clean with no lock, then clean a few at a time."""
    model, columns = field.rows.model, field.columns
    clean = lru_cache(maxsize=1000)(scrub)  # a crew types the same stake again and again

    def cleaned(some: QuerySet[Any]) -> Iterator[dict[str, Any]]:
        for row in some.values("id", *columns).iterator(ROWS_AT_A_TIME):
            new = row | {c: row[c] and field.cleaned(row[c], clean) for c in columns}
            if new != row:
                yield new

    with snapshot():
        ids = [row["id"] for row in cleaned(field.rows)]
    while ids:
        with short_step(league):
            deadline = time.monotonic() + _SECONDS_A_STEP
            while ids and time.monotonic() < deadline:
                few = model.objects.filter(pk__in=ids[-ROWS_AT_A_TIME:])
                del ids[-ROWS_AT_A_TIME:]
                update_many(model, columns, list(cleaned(few)))
                if model is Game:  # so that an edit begun earlier can't put the name back unseen
                    few.update(revision=F("revision") + 1)
