"""The coin that each crown mints. templates/crowns/coin.html draws it on pages and in pictures."""

import unicodedata
from dataclasses import dataclass

import regex
from django.utils.dateformat import format as format_date

from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import Crown

_MOST_LETTERS = 12  # of a name
_LARGEST_TITLE = 21
_ROOM_FOR_TITLE = 230  # between the ears, in narrow letters of size 1


@dataclass(frozen=True)
class Coin:
    name: str
    numeral: str
    feat: str
    date: str
    mark: str
    hue: int

    @property
    def title(self) -> str:
        """The numeral comes after the name, even one that reads leftwards."""
        letters = regex.findall(r"\X", self.name)
        if len(letters) > _MOST_LETTERS:
            letters[_MOST_LETTERS - 1 :] = "…"
        return f"{''.join(letters)}\N{LEFT-TO-RIGHT MARK} {self.numeral}"

    @property
    def title_size(self) -> int:
        letters = regex.findall(r"\X", self.title)
        wide = sum(unicodedata.east_asian_width(letter[0]) == "W" for letter in letters)
        return min(_LARGEST_TITLE, _ROOM_FOR_TITLE // (len(letters) + wide))


def coin_of(league: League, crown: Crown) -> Coin:
    emblem = roster_of(league).emblem(crown.player.pk)
    return Coin(
        name=crown.player.name,
        numeral=crown.numeral,
        feat=crown.feat,
        date=format_date(crown.week, "j M Y"),
        mark=emblem.emoji or emblem.initial,
        hue=emblem.hue,
    )
