from datetime import date

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import PAGE_SIZE, LeagueView, parse
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.serializers import named
from standings import queries
from standings.crowns.overriding import name_king, withdraw_king
from standings.tables import serializers
from standings.tables.serializers import present_crown


class Throne(LeagueView):
    @extend_schema(responses=serializers.ThroneSerializer)
    def get(self, request: Request) -> Response:
        """Read who is king, and who would be if the week ended now."""
        throne = queries.throne_of(self.league)
        return Response(
            {
                "king": present_crown(throne.king),
                "heir": present_crown(throne.heir),
                "next_coronation": timezone.localtime(self.league.next_coronation).isoformat(),
            }
        )


class Crowns(LeagueView):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.CrownSerializer))
    def get(self, request: Request) -> Response:
        """List the crowned weeks, newest first."""
        page = queries.crowns_page(self.league, request.query_params.get("cursor"), PAGE_SIZE)
        return self.paged(page, lambda week: present_crown(queries.crown_of(self.league, week)))


@extend_schema(
    parameters=[OpenApiParameter("day", date, "path", description="Any day of the week.")]
)
class OneWeek(LeagueView):
    owner_methods = ("PUT", "DELETE")

    @extend_schema(responses=serializers.WeekSerializer)
    def get(self, request: Request, day: date) -> Response:
        """Read a week's crown, and each time that it moved."""
        story, roster = queries.story_of_week(self.league, day), roster_of(self.league)
        history = [
            {
                "at": timezone.localtime(decision.at).isoformat(),
                "player": named(roster[decision.king_id]) if decision.king_id else None,
                "reason": decision.reason(roster.past_names),
                "cause": decision.why,
                "game": decision.game and decision.game.uuid,
            }
            for decision in story.decisions
        ]
        return Response(
            {
                "week": story.period.start,
                "finished": story.finished,
                "crown": present_crown(story.crown),
                "named": story.named,
                "history": history,
            }
        )

    @extend_schema(request=serializers.NamedKingSerializer, responses=serializers.WeekSerializer)
    def put(self, request: Request, day: date) -> Response:
        """Name a week's king."""
        choice = parse(serializers.NamedKingSerializer, request.data)
        name_king(self.league, day, choice["player"], choice["reason"], self.member)
        return self.get(request, day)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, day: date) -> Response:
        """Withdraw a named king, so that the games decide."""
        withdraw_king(self.league, day, self.member)
        return Response(status=204)
