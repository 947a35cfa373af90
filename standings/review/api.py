from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.leaderboard.api import PeriodSerializer
from standings.review.cards import Kind
from standings.review.occasions import year_occasion
from standings.review.queries import review_of


class OrderSerializer(serializers.Serializer[Any]):
    stake = serializers.CharField()
    times = serializers.IntegerField()


class FeatSerializer(serializers.Serializer[Any]):
    player = NamedPlayerSerializer()
    rival = NamedPlayerSerializer(
        allow_null=True, help_text="The nemesis, or the king of the week escaped."
    )
    start = serializers.DateField(allow_null=True, help_text="Of a reign, streak or week escaped.")
    end = serializers.DateField(allow_null=True, help_text="Its last day, included.")
    played = serializers.IntegerField(
        allow_null=True, help_text="Games with the nemesis, or in the week escaped."
    )
    par = serializers.FloatField(allow_null=True, help_text="Of the games with the nemesis.")
    level = serializers.BooleanField(
        allow_null=True, help_text="Whether only a tie-break made the escape."
    )
    orders = OrderSerializer(many=True, help_text="The commonest stakes of the errands.")


class ReviewCardSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    figure = serializers.IntegerField(
        help_text="Crowns for `crowns`, weeks for `spared` and `reign`, and otherwise games: "
        "won for `winning_streak`, and lost for the rest."
    )
    feats = FeatSerializer(many=True, help_text="Who did it, and how. More than one is a tie.")


class PlayerReviewSerializer(serializers.Serializer[Any]):
    player = NamedPlayerSerializer(source="record.player")
    played = serializers.IntegerField(source="record.played")
    wins = serializers.IntegerField(source="record.wins")
    losses = serializers.IntegerField(source="record.losses")
    cards = ReviewCardSerializer(many=True)


class ReviewSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    so_far = serializers.BooleanField(help_text="True until the year is over.")
    games = serializers.IntegerField()
    crowns = serializers.IntegerField(help_text="Of the weeks that begin in the year.")
    cards = ReviewCardSerializer(many=True, help_text="The league's, which leave guests out.")
    players = PlayerReviewSerializer(many=True, help_text="By name, guests included.")


class YearInReview(LeagueRoute):
    permission_classes = [Members]
    serializer_class = ReviewSerializer

    def get(self, request: Request, year: int) -> Response:
        """Read a year in review. It has up to six cards for the league, and for each player."""
        occasion = year_occasion(self.league, year)
        review = review_of(occasion)
        players = review.players.values()
        return self.reply(vars(review) | {"so_far": occasion.so_far, "players": players})
