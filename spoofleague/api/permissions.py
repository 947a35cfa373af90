"""Who may use a route. One that names none of these is for owners only."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from spoofleague.api.protocol import slug_of
from spoofleague.leagues.access import OWNERS_ONLY
from spoofleague.leagues.models import Key, Member


def key_of(request: Request) -> Key:
    if not isinstance(request.auth, Key):
        raise NotAuthenticated("Send a token: Authorization: Bearer TOKEN.")
    return request.auth


def member_of(request: Request) -> Member:
    """To a member of another league, this league does not exist."""
    member = key_of(request).member
    if member.league.slug != slug_of(request):
        raise Http404
    return member


class AnyToken(BasePermission):
    """For a route whose address names no league."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return key_of(request).member.active


class Owners(BasePermission):
    message = OWNERS_ONLY

    def has_permission(self, request: Request, view: Any) -> bool:
        return member_of(request).is_owner


class MembersReadOwnersWrite(Owners):
    def has_permission(self, request: Request, view: Any) -> bool:
        return member_of(request).is_owner or request.method in SAFE_METHODS


class Members(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return member_of(request).active
