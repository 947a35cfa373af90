from typing import Any

from django import template
from django.template import Context

from standings.crowns.coins import coin_of
from standings.crowns.queries import Crown

register = template.Library()


@register.inclusion_tag("crowns/coin.html", takes_context=True)
def coin(context: Context, crown: Crown, key: str = "") -> dict[str, Any]:
    """For a finished week's crown. It is as wide as the page's styles make `.king-coin`.

    A second coin of one week on a page needs a `key`, to keep its ids apart.
    """
    return {"coin": coin_of(context["league"], crown), "key": key or crown.week.isoformat()}
