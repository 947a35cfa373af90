from django.db.models import OuterRef, Subquery
from django.utils import timezone

from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import Key, League, Member, Player
from spoofleague.leagues.roster import roster_of
from standings.join.models import SignInRequest


def requests_for(member: Member) -> dict[Player, list[SignInRequest]]:
    """Those that are waiting and that this member may answer, by the name that they ask for."""
    league = member.league
    waiting = cached(league, "sign-in requests", lambda: list(league.sign_in_requests.waiting()))
    by_name: dict[Player, list[SignInRequest]] = {}
    for asking in sorted(waiting, key=lambda asking: asking.pk):
        if asking.is_for(member) and timezone.now() <= asking.lapses_at:
            by_name.setdefault(roster_of(league)[asking.player_id], []).append(asking)
    return by_name


def members_named(league: League, player: Player) -> list[Member]:
    """There are several after a merge. Each has `newest_device`, such as "iPhone"."""
    members = league.members.filter(active=True, player=player).order_by("number")
    devices = Key.objects.filter(member=OuterRef("pk"), kind=Key.Kind.DEVICE).order_by("-pk")
    return list(members.annotate(newest_device=Subquery(devices.values("name")[:1])))
