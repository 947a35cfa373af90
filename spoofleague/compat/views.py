"""Base classes whose routes are open to members, except for the methods that they list."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import GameSerializer
from games.models import Game
from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members, Owners


class LeagueView(LeagueRoute):
    permission_classes = [Members]
    owner_methods: tuple[str, ...] = ()

    def check_permissions(self, request: Request) -> None:
        if ("GET" if request.method == "HEAD" else request.method) in self.owner_methods:
            self.permission_classes = [*self.permission_classes, Owners]  # type: ignore[list-item]
        super().check_permissions(request)


class GameView(LeagueView):
    serializer_class = GameSerializer

    def reply(self, game: Game, status: int = 200) -> Response:
        return super().reply(game, status)
