from contextlib import nullcontext
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.players.api import OnePlayer, PlayerSerializer, present_player
from games.players.services import find_player
from spoofleague.api.base import LeagueRoute, parse, present
from spoofleague.api.fields import ShortList
from spoofleague.api.permissions import MembersReadOwnersWrite
from spoofleague.leagues.locks import writing
from spoofleague.leagues.serializers import LeagueSerializer, NamedPlayerSerializer
from spoofleague.web.heavy import heavy_work
from spoofleague.web.refusals import refuse
from standings.manage.deletion import delete_league
from standings.manage.forget.previews import leaving_the_leagues_name, preview_forgetting
from standings.manage.forget.scrubber import ID_LENGTH, Choices
from standings.manage.forget.services import forget_player
from standings.manage.forget.typed_fields import Where
from standings.manage.guests import correct_guest, corrected, make_regular
from standings.manage.league_settings import turn_to_change, update_league
from standings.manage.merges import merge_players
from standings.manage.previews import preview_guest, preview_merge, preview_settings

DRY_RUN = OpenApiParameter(
    "dry_run", bool, description="Save nothing, and list the crowns that would move."
)
_MOST_CHOICES = 20_000


class CrownMoveSerializer(serializers.Serializer[Any]):
    week = serializers.DateField()
    before = NamedPlayerSerializer(allow_null=True)
    after = NamedPlayerSerializer(allow_null=True)


class ChangedLeagueSerializer(LeagueSerializer):
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")

    class Meta(LeagueSerializer.Meta):
        fields = [*LeagueSerializer.Meta.fields, "crowns_moved"]


class _PlayerChangeSerializer(PlayerSerializer):
    never_a_guest = serializers.BooleanField(
        required=False, help_text="Makes them a regular in finished weeks too, to undo a mistake."
    )


class _ChangedPlayerSerializer(PlayerSerializer):
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")


class MergeSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField()


class MergedSerializer(PlayerSerializer):
    games_moved = serializers.IntegerField()
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")


def _text_ids(help_text: str) -> ShortList:
    text_id = serializers.CharField(max_length=ID_LENGTH)
    return ShortList(text_id, _MOST_CHOICES, required=False, help_text=help_text)


class _ForgetSerializer(serializers.Serializer[Any]):
    leave = _text_ids("The ids of texts that stay as they are.")
    replace = _text_ids("The ids of texts that lose the name wherever it stands in them.")
    seen = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="From the dry_run. With it, 409 if the texts have changed since.",
    )


class _PlaceSerializer(serializers.Serializer[Any]):
    place = serializers.ChoiceField(Where.choices)
    count = serializers.IntegerField()


class _TextSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField(help_text="By this request's choices, or else the default.")
    if_replaced = serializers.CharField(help_text="What it becomes if its id is in `replace`.")
    places = _PlaceSerializer(many=True)


class _TextsSerializer(serializers.Serializer[Any]):
    texts = _TextSerializer(many=True, required=False, help_text="With dry_run.")
    seen = serializers.CharField(required=False, help_text="With dry_run: a digest of `texts`.")
    name_in_slug = serializers.BooleanField(
        required=False,
        help_text="With dry_run. The slug never changes, so that links keep working.",
    )


class _ForgottenSerializer(_TextsSerializer, PlayerSerializer):
    pass


class Settings(LeagueRoute):
    permission_classes = [MembersReadOwnersWrite]
    serializer_class = LeagueSerializer

    def get(self, request: Request) -> Response:
        """Read the league's settings."""
        return self.reply(self.league)

    @extend_schema(parameters=[DRY_RUN], responses=ChangedLeagueSerializer)
    def patch(self, request: Request) -> Response:
        """Change the league's settings. A new time zone or week start cuts all weeks again."""
        changes = parse(LeagueSerializer, request.data, partial=True)
        with turn_to_change(self.league, changes):
            if self.dry_run:
                preview = preview_settings(self.league, changes)
                reply = self.present(preview.outcome) | {"crowns_moved": preview.moves}
                return Response(present(ChangedLeagueSerializer, reply))
            update_league(self.league, changes, self.member)
        return self.reply(self.league)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, required=True, description="The league's name.")]
    )
    def delete(self, request: Request) -> Response:
        """Delete the league and all its games, for good."""
        with heavy_work(self.league.pk):
            delete_league(self.league, request.query_params.get("name", ""))
        return Response(status=204)


class RegularOrGuest(OnePlayer):
    """The route of one player, with the change that can move crowns."""

    @extend_schema(
        parameters=[DRY_RUN], request=_PlayerChangeSerializer, responses=_ChangedPlayerSerializer
    )
    def patch(self, request: Request, player_id: int) -> Response:
        """Change a player. For owners, and for the member who claimed that name.

        Only an owner changes `guest` or `carried`. A guest who is made a regular counts as one from
        this week. Making a regular a guest decides their weeks again: `dry_run` previews that.
        """
        changes = parse(_PlayerChangeSerializer, request.data, partial=True)
        player = find_player(self.league, player_id)
        never_a_guest = changes.get("never_a_guest", False)
        guest = changes.get("guest", player.guest and not never_a_guest)
        if guest and never_a_guest:
            raise refuse("never_a_guest", "This can't be true of a guest.")
        if (guest != player.guest or never_a_guest) and not self.member.is_owner:
            raise PermissionDenied("Only an owner can say who is a guest.")
        is_correction = never_a_guest or (guest and not player.guest)

        with heavy_work(self.league.pk) if is_correction else nullcontext():
            if self.dry_run:
                if changes.keys() - {"guest", "never_a_guest"}:
                    raise refuse("dry_run", "Only `guest` and `never_a_guest` can be previewed.")
                moves = preview_guest(self.league, player_id, guest).moves if is_correction else []
                reply = self.present(corrected(player, guest))
                return Response(
                    reply | {"crowns_moved": [present(CrownMoveSerializer, move) for move in moves]}
                )
            save_the_rest = partial(self.update, player, changes)
            if is_correction:
                correct_guest(self.league, player_id, guest, self.member, save_the_rest)
            else:
                with writing(self.league):
                    save_the_rest()
                    if player.guest and not guest:
                        make_regular(self.league, player_id, self.member)
        return self.reply(find_player(self.league, player_id))


class Merge(LeagueRoute):
    serializer_class = MergedSerializer

    @extend_schema(parameters=[DRY_RUN], request=MergeSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Merge this player into another. 409, naming the games, if they ever met."""
        find_player(self.league, player_id)
        into = parse(MergeSerializer, request.data)["into"]
        with heavy_work(self.league.pk):
            if self.dry_run:
                preview = preview_merge(self.league, player_id, into)
                player, moved = preview.outcome
                report = {"games_moved": moved, "crowns_moved": preview.moves}
            else:
                report = {"games_moved": merge_players(self.league, player_id, into, self.member)}
                player = find_player(self.league, into)
        return self.reply(present_player(player, request) | report)


class Forget(LeagueRoute):
    serializer_class = PlayerSerializer

    @extend_schema(
        parameters=[
            OpenApiParameter(
                "dry_run", bool, description="Save nothing, and list the texts that hold the name."
            )
        ],
        request=_ForgetSerializer,
        responses=_ForgottenSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        """Anonymise a player, for good. Their games and crowns stand.

        Their names also leave what people typed, except where one reads as an ordinary word or a
        date, and except the league's own name. To choose otherwise, list the `texts` with
        `dry_run`, and send ids in the body.
        """
        player = find_player(self.league, player_id)
        body = parse(_ForgetSerializer, request.data)
        seen = body.pop("seen", None)
        choices = Choices(**{field: frozenset(ids) for field, ids in body.items()})
        choices = leaving_the_leagues_name(self.league, player, choices)
        with heavy_work(self.league.pk):
            if self.dry_run:
                preview = preview_forgetting(self.league, player, choices)
                preview.check(seen)
                reply = present_player(player, request) | present(_TextsSerializer, preview)
                return Response(reply)
            player = forget_player(self.league, player_id, self.member, choices, seen)
        return Response(present_player(player, request))
