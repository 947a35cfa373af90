"""A championship as the pages tell it."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games.championships.draw import Round, Spot, Table, tables_by_round
from games.championships.models import Championship
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of


class Seat(NamedTuple):
    player: Player
    fate: str  # "through", "out", "stuck", "withdrew", "champion" or "spoon"; empty until played


@dataclass(frozen=True)
class ToldTable:
    id: int
    spot: Spot
    rule: str
    prompt: str
    seats: list[Seat]  # in the order of the result, if there is one
    to_play: bool
    played: bool
    fixture: str  # JSON, for the phone's scripts

    @property
    def title(self) -> str:
        return self.spot.title


class Step(NamedTuple):
    """A round on the way to the final."""

    title: str
    detail: str
    when: str  # "past", "now" or "future"


@dataclass(frozen=True)
class Place:
    """Where one player is: at a table, or else as the headline says."""

    headline: str
    detail: str = ""
    table: ToldTable | None = None
    others: tuple[Player, ...] = ()
    way_in: str = ""  # the words on a button that lets them join, while they can


def shape_in_words(players: int, table_size: int) -> str:
    first, *later = tables_by_round(players, table_size)
    if not later:
        return f"{players} players: one table, which is the final"
    rounds = [f"{first} tables", *map(str, later[:-1]), "the final"]
    return f"{players} players: {', then '.join(rounds)}"


class Night:
    def __init__(self, league: League, championship: Championship) -> None:
        self.championship, self.draw = championship, championship.read_draw()
        self._roster = roster_of(league)
        self.tables = {table.id: self._told(table) for table in self.draw.tables}
        self.champion = self.draw.champion and self._roster[self.draw.champion]
        self.wooden_spoon = self.draw.wooden_spoon and self._roster[self.draw.wooden_spoon]

    @property
    def to_play(self) -> list[ToldTable]:
        return [table for table in self.tables.values() if table.to_play]

    @property
    def rounds(self) -> list[list[ToldTable]]:
        return [[self.tables[table.id] for table in round.tables] for round in self.draw.rounds]

    @property
    def spoon_table(self) -> ToldTable | None:
        table = self.draw.spoon_table
        return self.tables[table.id] if table and table.players else None

    @property
    def progress(self) -> str:
        last = self.draw.rounds[-1]
        if last.is_final:
            return "It is time for the final." if last.to_play else ""
        finished = len(last.tables) - len(last.to_play)
        return f"Round {len(self.draw.rounds)}: {finished} of {len(last.tables)} tables finished."

    @property
    def steps(self) -> list[Step]:
        """The rounds so far, and those to come if nobody else arrives or leaves."""
        draw, last = self.draw, self.draw.rounds[-1]
        counts = [len(round.tables) for round in draw.rounds]
        if not last.is_final:
            going_on = sum(
                last.through if table in last.to_play else len(draw.going_through(table))
                for table in last.tables
            )
            counts += tables_by_round(going_on, draw.table_size)
        now = len(draw.rounds) + bool(self.champion)
        steps = []
        for number, tables in enumerate(counts, 1):
            when = "past" if number < now else "now" if number == now else "future"
            if tables == 1:
                steps.append(Step("The final", "", when))
            else:
                steps.append(Step(f"Round {number}", f"{tables} tables", when))
        return steps

    def places_of(self, player: int | None) -> list[Place]:
        """Two, for one who went through in another's place and also plays for the spoon."""
        if player is None:
            return []
        if player not in self.draw.entered:
            return self._not_entered()
        places = [self._at(table, player) for table in self.draw.to_play if player in table.players]
        return places or [self._between_games(player)]

    def _not_entered(self) -> list[Place]:
        if self.draw.open_to_entrants:
            until = "You can join until the first round is over."
            return [Place("You are not in it yet.", until, way_in="Join a table")]
        if self.champion:
            return []
        return [Place("You are not in this one.", "The first round is over, so nobody can join.")]

    def _at(self, table: Table, player: int) -> Place:
        told = self.tables[table.id]
        others = tuple(self._roster[other] for other in table.players if other != player)
        return Place(told.title, told.rule, told, others)

    def _between_games(self, player: int) -> Place:
        draw = self.draw
        if player == draw.champion:
            return Place("You are the champion!")
        if player == draw.wooden_spoon:
            return Place("The wooden spoon is yours.")
        if player in draw.can_come_back:
            return Place("You withdrew.", "You can still come back.", way_in="Come back")
        if player in draw.withdrawn:
            return Place("You withdrew.")
        round, table = next(
            (round, table) for round in reversed(draw.rounds) if (table := round.table_of(player))
        )
        if player in draw.going_through(table):
            playing = len(round.to_play)
            waiting = f"Waiting for {playing} table{pluralize(playing)} to finish."
            return Place("You are through.", waiting)
        if round.is_final:
            return Place("You reached the final.")
        if draw.spoon_table is None and table.order and table.order[-1] == player:
            return Place("You were stuck.", "When this round ends, you play for the wooden spoon.")
        reached = f"You reached round {draw.spot_of(table).round}."
        return Place("You are out of the championship.", reached)

    def _told(self, table: Table) -> ToldTable:
        draw, round = self.draw, self.draw.round_of(table)
        spot, rule, prompt = draw.spot_of(table), _rule_of(round), _prompt_of(round)
        to_play, through = table in draw.to_play, draw.going_through(table)
        listed = table.order or table.players

        def fate(player: int) -> str:
            if to_play:
                return ""
            if round is None:
                return "spoon" if player == draw.wooden_spoon else "out"
            if round.is_final and player == draw.champion:
                return "champion"
            if player in through:
                return "through"
            if player in draw.withdrawn:
                return "withdrew"
            return "stuck" if spot.kind == "round" and player == listed[-1] else "out"

        seats = [Seat(self._roster[p], fate(p)) for p in listed]
        fixture = {
            "championship": self.championship.pk,
            "table": table.id,
            "title": spot.title,
            "rule": rule,
            "prompt": prompt,
            "kind": "prize" if spot.kind == "final" else "forfeit",
            "through": round.through if round else 0,
            "players": [{"id": p, "name": self._roster.names[p]} for p in table.players],
            "order": table.order,
        }
        played = table.order is not None
        return ToldTable(table.id, spot, rule, prompt, seats, to_play, played, json.dumps(fixture))


def _rule_of(round: Round | None) -> str:
    if round is None:
        return "The last one left takes the wooden spoon."
    if round.is_final:
        return "Each heat knocks out one player. The winner is the champion."
    if round.through == 1:
        return "The first one out goes through."
    return f"The first {round.through} out go through."


def _prompt_of(round: Round | None) -> str:
    if round and round.is_final:
        return "from the winner to the first one knocked out"
    return "in the order that they got out"
