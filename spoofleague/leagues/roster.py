"""A league's players: reading them, and adding one."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from typing import TypeVar

from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Player, new_stamp
from spoofleague.leagues.text import clean_name, name_key
from spoofleague.refusals import as_field_error, refuse

MAX_PLAYERS = 500
_MOST_EVER = 2000
Value = TypeVar("Value")


class _Lookup(dict[int, Value]):
    """A reader can meet, in a game, a newcomer who was added after it took the roster."""

    def __init__(self, known: dict[int, Value], find: Callable[[int], Value]) -> None:
        super().__init__(known)
        self._find = find

    def __missing__(self, player_id: int) -> Value:
        return self._find(player_id)


class Roster:
    """Shared between requests: read its players, and never change them."""

    def __init__(self, everyone: Sequence[Player], league_id: int = 0) -> None:
        rows = {player.pk: player for player in everyone}
        by_id = {pk: rows[player.merged_into_id or pk] for pk, player in rows.items()}
        self._by_id = _Lookup(by_id, lambda pk: Player.objects.get(league_id=league_id, pk=pk))
        self._by_key = {p.name_key: p for p in everyone if p.name_key is not None}
        self._by_alias = {name_key(p.name): by_id[p.pk] for p in everyone if p.merged_into_id}
        self.players = [player for player in everyone if not player.merged_into_id]
        self.guests = frozenset(player.pk for player in self.players if player.guest)
        self._former_guests = [player for player in self.players if player.regular_since]
        self.any_carried = any(player.carried for player in self.players)
        self.by_name = sorted(self.players, key=lambda player: player.name_key or "")
        self.names = _Lookup({pk: p.name for pk, p in by_id.items()}, lambda pk: self[pk].name)
        # For accounts of the past, in which two merged players were still two.
        self.own_names = _Lookup({pk: p.name for pk, p in rows.items()}, self.names.__getitem__)
        merged = {pk: p.name for pk, p in rows.items() if p.name != self.names[pk]}
        self.past_names = _Lookup(
            {pk: f"{name} (now {self.names[pk]})" for pk, name in merged.items()},
            self.names.__getitem__,
        )

    def __getitem__(self, player_id: int) -> Player:
        """The player with this id, or the one that they were merged into."""
        return self._by_id[player_id]

    def get(self, player_id: int) -> Player | None:
        return self._by_id.get(player_id)

    def current_id(self, player_id: int) -> int:
        player = self._by_id.get(player_id)
        return player.pk if player else player_id

    def guests_in(self, week: date) -> frozenset[int]:
        former = {player.pk for player in self._former_guests if player.is_guest_in(week)}
        return self.guests | former if former else self.guests

    def named(self, name: str) -> Player | None:
        return self._by_key.get(name_key(name))

    def known_as(self, name: str) -> Player | None:
        """`named`, or else the player into whom somebody of that name was merged."""
        return self.named(name) or self._by_alias.get(name_key(name))


def roster_of(league: League) -> Roster:
    return _load(league.pk, league.roster_stamp)


@lru_cache(maxsize=256)
def _load(league_id: int, stamp: int) -> Roster:
    return Roster(list(Player.objects.filter(league_id=league_id).order_by("pk")), league_id)


def roster_changed(league: League) -> None:
    """Call inside `writing`, after any change to the league's players."""
    league.roster_stamp = new_stamp()
    league.save(update_fields=["roster_stamp"])


def check_name_is_free(roster: Roster, name: str, for_player: int | None = None) -> None:
    holder = roster.named(name)
    if holder and holder.pk != for_player:
        if holder.archived:
            raise ValueError(
                f"{holder.name} is already in this league (archived). "
                f"Bring {holder.name} back, or add an initial."
            )
        raise ValueError(
            f"{holder.name} is already in this league. Add an initial to tell them apart."
        )


def add_players(
    league: League, names: Sequence[str], field: str = "name", guest: bool = False
) -> list[Player]:
    with writing(league):
        roster = roster_of(league)
        if len(roster.players) + len(names) > MAX_PLAYERS:
            raise refuse(field, f"A league can have at most {MAX_PLAYERS} players.")
        if len(roster.names) + len(names) > _MOST_EVER:
            raise refuse(field, f"A league can add {_MOST_EVER:,} players, counting merged ones.")
        players: dict[str, Player] = {}
        for typed in names:
            with as_field_error(field):
                name = clean_name(typed)
                check_name_is_free(roster, name)
            key = name_key(name)
            if key in players:
                raise refuse(
                    field, f"{name} is in the list twice. Add an initial to tell them apart."
                )
            players[key] = Player(league=league, name=name, name_key=key, guest=guest)
        added = Player.objects.bulk_create(players.values())
        roster_changed(league)
    return added
