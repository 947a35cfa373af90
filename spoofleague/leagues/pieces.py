"""Pieces of a page that are rendered apart from it, so that members can share them."""

from copy import copy
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of


def render_piece(league: League, template: str, **context: Any) -> SafeString:
    """The template gets no request and no member: of the viewer, it knows only what is passed."""
    league = copy(league)
    league.opened_with = None
    return render_to_string(template, {"league": league, "roster": roster_of(league), **context})
