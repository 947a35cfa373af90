from django import template
from django.template.loader import render_to_string

from spoofleague.leagues.models import League
from standings.review.offers import offered_review
from standings.review.wording import heading_of

register = template.Library()


@register.simple_tag
def review_offer(league: League) -> str:
    """A link card when a year or a season closes, and otherwise nothing. The same for everybody."""
    occasion = offered_review(league)
    if occasion is None:
        return ""
    context = {"address": occasion.address(), "heading": heading_of(occasion)}
    return render_to_string("review/offer.html", context)
