"""Tags that every template has."""

from datetime import datetime

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from spoofleague.leagues.models import League, Player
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
def name(context: Context, player: Player | str) -> SafeString:
    """A player's name, with the crown if they wear it. A newcomer is only a name."""
    if isinstance(player, str):
        return format_html("<bdi>{}</bdi>", player)
    return crowned(player, context.get("league") or context.get("joining"))


def crowned(player: Player, league: League | None) -> SafeString:
    crown = _CROWN if league and league.king_id == player.pk else ""
    return format_html("<bdi>{}</bdi>{}", player.name, crown)


@register.filter
def when(moment: datetime) -> str:
    """A short local time, with the year only where it is not this one."""
    local = timezone.localtime(moment)
    year = "" if local.year == datetime.now(local.tzinfo).year else f" {local.year}"
    return f"{local:%a} {local.day} {local:%b}{year}, {local:%H:%M}"


@register.filter
def time_left(moment: datetime) -> str:
    minutes = max(1, int((moment - timezone.now()).total_seconds() // 60))
    days, hours = divmod(minutes // 60, 24)
    if days:
        return f"{days} d {hours} h"
    return f"{hours} h {minutes % 60} min" if hours else f"{minutes} min"
