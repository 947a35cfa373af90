from typing import Any

from django import template

from spoofleague.leagues.models import Member
from standings.join.back_in.queries import requests_for

register = template.Library()


@register.inclusion_tag("join/asking.html")
def sign_in_requests(member: Member) -> dict[str, Any]:
    """A line that leads to the requests which this member may answer, if there are any."""
    return {"member": member, "players": list(requests_for(member))}
