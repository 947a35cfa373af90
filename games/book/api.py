from collections.abc import Sequence
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.book import corrections, queries
from games.book.drafts import GameDraft
from games.book.duplicates.queries import copies_of
from games.book.duplicates.services import confirm_rematch, void_copy
from games.book.filters import GameFiltersSerializer, filters_asked_for
from games.book.serializers import (
    CorrectionSerializer,
    GameSerializer,
    NewGameSerializer,
)
from games.book.services import record_game
from games.models import Game
from games.players.guests import ticks_not_held
from spoofleague.api.base import LeagueRoute, flag, parse
from spoofleague.api.permissions import Members
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.roster import roster_of


class GameRoute(LeagueRoute):
    permission_classes = [Members]
    serializer_class = GameSerializer

    def as_read(self) -> dict[str, Any]:
        if "game_id" not in self.kwargs:
            return {}
        game = queries.find_game(self.league, self.kwargs["game_id"])
        sent: Any = self.request.data
        if sent.get("revision", game.revision) != game.revision:
            raise corrections.StaleRevision(game)
        return self.present(game)

    def saved(self, game: Game, guests: Sequence[str], status: int = 200) -> Response:
        reply = self.reply(game, status)
        if notices := ticks_not_held(self.league, guests, game):
            reply.data["notices"] = notices
        return reply


class Games(GameRoute):
    @extend_schema(
        parameters=[
            GameFiltersSerializer,
            OpenApiParameter("voided", bool, description="Include voided games."),
            CURSOR,
        ],
        responses=list_of(GameSerializer),
    )
    def get(self, request: Request) -> Response:
        """List games, newest first.

        Narrow them to a player, to some days or to both, as in
        `?player=2&since=2026-03-02&until=2026-03-08`. A bad or empty filter gives 400.
        """
        cursor, voided = request.query_params.get("cursor"), flag(request.query_params, "voided")
        filters = filters_asked_for(roster_of(self.league), request.query_params)
        size = filters.pop("limit")
        page = queries.games_page(self.league, cursor, voided, size, **filters)
        return self.paged(queries.with_rounds(page))

    @extend_schema(
        request=NewGameSerializer,
        responses={
            201: OpenApiResponse(GameSerializer, "The game is logged."),
            200: OpenApiResponse(GameSerializer, "A retry: this game was logged before."),
        },
    )
    def post(self, request: Request) -> Response:
        """Log a game.

        Send the `players` and the `loser`, who is stuck with the forfeit. A prize game has a
        `winner` instead. With `rounds`, the server works out the result. The rest is optional, and
        the request's schema describes it.

        Make the `id` yourself, a UUID, and a retry is safe. The first request gives 201. The same
        one again gives 200 and the game as it now stands, undoing no correction or void. A
        different game under that id gives 409. The same result under a new id is a rematch.

        To take a game back, send the same request with `"undo": true`. The game ends up voided
        whichever of the two arrives first.
        """
        said = parse(NewGameSerializer, request.data, roster=roster_of(self.league))
        undone = said.pop("undo", False)
        write = corrections.undo_game if undone else record_game
        game, created = write(self.league, GameDraft(**said), self.member)
        reply = self.saved(game, said.get("guests", ()), 201 if created else 200)
        if undone:
            reply.data["last_copy"] = copies_of(game).none_left
        return reply


class OneGame(GameRoute):
    def get(self, request: Request, game_id: UUID) -> Response:
        """Read a game."""
        return self.reply(queries.find_game(self.league, game_id))

    @extend_schema(request=CorrectionSerializer)
    def patch(self, request: Request, game_id: UUID) -> Response:
        """Correct a game.

        Send the `revision` that you saw, and only the fields that change. If somebody has changed
        the game since, the reply is 409: read it again. Rounds that no longer fit its players or
        result are dropped. A paid debt that changes is owed again, unless you send `still_paid`.
        """
        queries.find_game(self.league, game_id)
        changes = parse(CorrectionSerializer, request.data, roster=roster_of(self.league))
        revision, still_paid = changes.pop("revision"), bool(changes.pop("still_paid", False))
        game = corrections.correct_game(
            self.league, game_id, revision, changes, self.member, still_paid
        )
        return self.saved(game, changes.get("guests", ()))

    def delete(self, request: Request, game_id: UUID) -> Response:
        """Void a game. It stops counting but stays in the book, and can be restored."""
        corrections.void_game(self.league, game_id, self.member)
        return Response(status=204)


class Restore(GameRoute):
    @extend_schema(request=None)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Restore a voided game."""
        return self.reply(corrections.restore_game(self.league, game_id, self.member))


class Confirm(GameRoute):
    @extend_schema(request=None)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Confirm that a possible duplicate was a rematch."""
        return self.reply(confirm_rematch(self.league, game_id, self.member))


class VoidCopy(GameRoute):
    @extend_schema(request=None)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Void a possible duplicate. Gives the game that stays, or 409 if it is already settled.

        That game takes the copy's note and paid mark, and its stake and amount if it has none.
        """
        return self.reply(void_copy(self.league, game_id, self.member))
