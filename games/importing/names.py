"""Which player each name in a file means."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.importing.readers.cells import key
from games.importing.readers.reading import ReadGame, Reading, shown
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.leagues.text import clean_name

PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """The same for names that differ only in accents, punctuation or spaces."""
    letters = unicodedata.normalize("NFKD", key(name)).translate(PLAIN_LETTERS)
    return "".join(filter(str.isalnum, letters)) or key(name)


class Names:
    """Gives each name a player's id. Newcomers get -1, -2 and so on until they are added."""

    def __init__(self, league: League, games: Sequence[ReadGame], reading: Reading) -> None:
        self.reading = reading
        self.players = roster_of(league).players
        self.ids = {player.name_key: player.pk for player in self.players}
        self.newcomers: dict[int, str] = {}
        self.faults: dict[str, str] = {}  # what is wrong with a name, by its spelling
        self.alike = _players_by_likeness(league)

        spellings = dict.fromkeys(name for game in games for name in game.players)
        strangers: dict[str, list[str]] = defaultdict(list)
        for spelling in spellings:
            try:
                name = clean_name(spelling)
            except ValueError as fault:
                self.faults[spelling] = f"{shown(spelling)}: {fault}"
                continue
            if key(name) not in self.ids:
                self.ids[key(name)] = number = -1 - len(self.newcomers)
                self.newcomers[number] = name
                strangers[likeness(name)].append(name)
            elif (number := self.ids[key(name)]) < 0 and _is_better(name, self.newcomers[number]):
                self.newcomers[number] = name
        met = _met_a_double(games)
        for look, names in strangers.items():
            if look in self.alike:
                for name in names:
                    self._ask_if_old(name, self.alike[look])
            elif look not in met:
                for name in names[1:]:
                    self._offer_to_join(name, names[0])

    def _ask_if_old(self, name: str, players: Iterable[Player]) -> None:
        options = {str(player.pk): f"The same person as {player.name}" for player in players}
        others = " or ".join(player.name for player in players)
        answer = self.reading.ask(
            f"name:{key(name)}",
            f"Is {shown(name)} the same person as {others}, or somebody new?",
            options | {"new": "A new player"},
        )
        if answer and answer != "new":
            self.ids[key(name)] = int(answer)

    def _offer_to_join(self, name: str, first: str) -> None:
        answer = self.reading.ask(
            f"name:{key(name)}",
            f"{shown(name)} and {shown(first)}, both new",
            {"new": "Are two players", "same": "Are one person"},
            evident="new",
        )
        if answer == "same":
            self.ids[key(name)] = self.ids[key(first)]
        else:
            self.reading.notices.append(
                f"{shown(name)} and {shown(first)} look alike, and come in as two players."
            )

    def roster(self) -> Roster:
        """The league's players as they would be with the newcomers."""
        newcomers = [
            Player(pk=n, name=name, name_key=key(name)) for n, name in self.newcomers.items()
        ]
        return Roster([*self.players, *newcomers])


def _is_better(name: str, so_far: str) -> bool:
    """Ash, rather than ash or ASH, whichever the file has first."""
    return (so_far.islower() or so_far.isupper()) and not (name.islower() or name.isupper())


def _players_by_likeness(league: League) -> dict[str, list[Player]]:
    """Each player under their name, their former names and those of anyone merged into them."""
    roster = roster_of(league)
    alike: dict[str, list[Player]] = defaultdict(list)
    for pk, name, former_names in league.players.values_list("pk", "name", "former_names"):
        for look in {likeness(name) for name in (name, *former_names)}:
            if (player := roster.get(pk)) and player not in alike[look]:
                alike[look].append(player)
    return {look: players for look, players in alike.items() if players}


def _met_a_double(games: Sequence[ReadGame]) -> set[str]:
    """The likenesses shared by two players at one table, who are plainly two people."""
    met = set()
    for players in {game.players for game in games}:
        seen: dict[str, str] = {}
        for name in players:
            if seen.setdefault(look := likeness(name), key(name)) != key(name):
                met.add(look)
    return met
