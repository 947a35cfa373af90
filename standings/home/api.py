from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.players.services import find_player
from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.crowns.queries import throne_of
from standings.home.race import race_of


class RaceSerializer(serializers.Serializer[Any]):
    heir = serializers.BooleanField(
        help_text="Whether they would be crowned if the week ended now."
    )
    table = NamedPlayerSerializer(
        many=True,
        help_text="The players of their latest game this week. If they have none, those of the "
        "week's latest, and they themselves. Empty in a week with no games.",
    )
    wins_to_escape = serializers.IntegerField(
        allow_null=True,
        help_text="For the heir: the fewest games in a row, all lost by `loser`, that make "
        "somebody else heir.",
    )
    loser = NamedPlayerSerializer(
        allow_null=True, help_text="Of several who would do, the one nearest the crown."
    )
    passes_to = NamedPlayerSerializer(
        allow_null=True, help_text="Who would then be the heir. It need not be `loser`."
    )
    losses_from_crown = serializers.IntegerField(
        allow_null=True, help_text="Anybody else's fewest losses in a row that make them the heir."
    )


class PlayerRace(LeagueRoute):
    permission_classes = [Members]
    serializer_class = RaceSerializer

    def get(self, request: Request, player_id: int) -> Response:
        """Read what a player needs in this week's race for the crown.

        It is a promise, which comes true if the next games are forfeit games at `table` that end
        as it says. A figure over 10 is null. So is each for a guest, and in a week with a named
        king.
        """
        player = find_player(self.league, player_id)
        return self.reply(race_of(self.league, throne_of(self.league), player.pk))
