"""A table's rows. They are most of the home page, and a template draws them five times slower."""

from django import template
from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from spoofleague.figures import percent, signed, tone
from spoofleague.leagues.roster import roster_of
from spoofleague.templatetags.site import crowned
from standings.queries import Table

register = template.Library()


@register.simple_tag(takes_context=True)
def rows_of(context: Context, table: Table) -> SafeString:
    league, lines = context["league"], []
    roster = roster_of(league)
    for row in table.rows:
        record, needed, over_par = row.record, row.games_needed, float(row.record.over_par)
        needs = f"<small>needs {needed} more game{'s' * (needed > 1)}</small>" if needed else ""
        lines.append(
            f'<tr class="{"provisional" if needed else "qualified"}"><td>{row.rank}</td>'
            f'<th scope="row"><a href="{league.path}players/{record.player}/">'
            f"<span>{crowned(roster[record.player], league)}</span>{needs}</a></th>"
            f"<td>{record.wins}–{record.losses}</td><td>{percent(record.win_rate)}</td>"
            f'<td class="{tone(over_par)}">{signed(over_par)}</td></tr>'
        )
    return mark_safe("".join(lines))  # the only text is the name, which `crowned` escapes
