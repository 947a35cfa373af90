"""Routes that are open to members, except for the `owner_methods` that they list."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import GameSerializer
from games.models import Game
from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members, Owners


def _honour_owner_methods(route: Any) -> None:
    """Runs for each new subclass of LeagueRoute, since a program may extend any released route."""
    if "owner_methods" not in vars(route):
        return
    if "permission_classes" not in vars(route):
        route.permission_classes = [Members]
    inherited = route.get_permissions

    def get_permissions(self: Any) -> list[Any]:
        request: Request = self.request
        method = "GET" if request.method == "HEAD" else request.method
        return [*inherited(self), *([Owners()] if method in self.owner_methods else [])]

    route.get_permissions = get_permissions


LeagueRoute.__init_subclass__ = classmethod(_honour_owner_methods)  # type: ignore[assignment]


class LeagueView(LeagueRoute):
    owner_methods: tuple[str, ...] = ()


class GameView(LeagueView):
    serializer_class = GameSerializer

    def reply(self, game: Game, status: int = 200) -> Response:
        return super().reply(game, status)
