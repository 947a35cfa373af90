"""A championship at the top of the home. Only a viewer's own tables are rendered for them."""

from django.utils.safestring import SafeString

from games.championships.headlines import Night, TableCard
from spoofleague.leagues.models import League
from spoofleague.leagues.pieces import render_piece


class Lead:
    def __init__(self, league: League, night: Night) -> None:
        self._league, self._night = league, night
        self._cards = [(table, self._card(table, you=None)) for table in night.to_play]

    def seen_by(self, you: int | None, is_shared: bool) -> SafeString:
        cards = [
            self._card(table, you) if any(seat.player.pk == you for seat in table.seats) else card
            for table, card in self._cards
        ]
        places = self._night.places_of(you)
        told = {"night": self._night, "you": you, "is_shared": is_shared, "places": places}
        return render_piece(self._league, "championships/home.html", cards=cards, **told)

    def _card(self, table: TableCard, you: int | None) -> SafeString:
        card = {"night": self._night, "table": table, "you": you}
        return render_piece(self._league, "championships/table.html", **card)
