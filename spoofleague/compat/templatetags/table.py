"""A table's rows."""

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from spoofleague.leagues.roster import roster_of
from standings.queries import Table

register = template.Library()


@register.simple_tag(takes_context=True)
def rows_of(context: Context, table: Table) -> SafeString:
    league = context["league"]
    context_of_rows = {"league": league, "roster": roster_of(league), "table": table}
    return render_to_string("tables/rows.html", context_of_rows)
