"""Tags that every template has."""

from datetime import datetime
from functools import lru_cache

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from spoofleague.leagues.emblems import Emblem
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from spoofleague.web.figures import percent, signed, tone

register = template.Library()
register.filter(signed)
register.filter(tone)
register.filter(percent)
_CROWN = mark_safe(
    '<svg class="crown" role="img" aria-label="Spoof King"><use href="#i-crown"/></svg>'
)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def name(context: Context, player: Player | str, crown: bool = True) -> SafeString:
    """A player's emblem and name, with the crown if they wear it. A newcomer is only a name."""
    if isinstance(player, str):
        return format_html("<bdi>{}</bdi>", player)
    return in_full(player, _league_in(context), crown)


@register.simple_tag(takes_context=True)
def emblem(context: Context, player: Player) -> SafeString:
    """For a page that sets it apart from the name. Its size follows the font's."""
    return _drawn(roster_of(_league_in(context)).emblem(player.pk))


def _league_in(context: Context) -> League:
    return context.get("joining") or context["league"]


def in_full(player: Player, league: League, crown: bool = True) -> SafeString:
    drawn = _drawn(roster_of(league).emblem(player.pk))
    worn = _CROWN if crown and league.king_id == player.pk else ""
    return format_html("{}<bdi>{}</bdi>{}", drawn, player.name, worn)


@lru_cache(maxsize=1024)
def _drawn(emblem: Emblem) -> SafeString:
    """Its mark is no part of the page's text, so it is not read out, searched or copied."""
    look = "emoji" if emblem.emoji else f"hue-{emblem.hue} {emblem.finish}"
    mark = emblem.emoji or emblem.initial
    return format_html('<i class="emblem {}" data-mark="{}" aria-hidden="true"></i>', look, mark)


@register.filter
def when(moment: datetime) -> str:
    """A short local time, with the year only where it is not this one."""
    local = timezone.localtime(moment)
    year = "" if local.year == datetime.now(local.tzinfo).year else f" {local.year}"
    return f"{local:%a} {local.day} {local:%b}{year}, {local:%H:%M}"


@register.filter
def time_left(moment: datetime) -> str:
    """In the last day it is a countdown, which freshness.js ticks in any `data-countdown`."""
    seconds = max(0, int((moment - timezone.now()).total_seconds()))
    days, hours = divmod(seconds // 3600, 24)
    return f"{days} d {hours} h" if days else f"{hours}:{seconds // 60 % 60:02}:{seconds % 60:02}"
