"""Turning notices on and off. A subscription belongs to a key, and is deleted with it."""

from spoofleague.announcements import addresses
from spoofleague.announcements.models import Subscription
from spoofleague.announcements.push import protocol
from spoofleague.announcements.push.outbox import subscriptions_of
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import Key
from spoofleague.web.refusals import as_field_error, refuse
from standings.notices.heirs import start_watching

_MOST_A_MEMBER = 10
_MOST_A_LEAGUE = 1000


def subscribe(key: Key, endpoint: str, p256dh: str, auth: str) -> Subscription:
    """Sending the same endpoint again changes nothing but its keys."""
    with as_field_error("keys"):
        protocol.check_keys(p256dh, auth)
    with as_field_error("endpoint"):  # before the lock, since it may wait for the resolver
        service = protocol.origin_of(endpoint)
        addresses.check(endpoint)
    member, league = key.member, key.member.league
    with writing(league):
        # A browser has one endpoint, and is one member of a league.
        if key.kind == Key.Kind.DEVICE:
            key.subscriptions.exclude(endpoint=endpoint).delete()
        league.subscriptions.filter(endpoint=endpoint).exclude(key__member=member).delete()
        others = subscriptions_of(league).exclude(endpoint=endpoint)
        if others.filter(key__member=member).count() >= _MOST_A_MEMBER:
            raise refuse(
                "endpoint",
                f"You can have notices on {_MOST_A_MEMBER} devices. "
                "Turn them off on one, or sign out your other devices.",
            )
        if others.count() >= _MOST_A_LEAGUE:
            raise refuse("endpoint", f"A league can have notices on {_MOST_A_LEAGUE:,} devices.")
        start_watching(league)
        details = {"key": key, "service": service, "p256dh": p256dh, "auth": auth}
        return league.subscriptions.update_or_create(endpoint=endpoint, defaults=details)[0]


def unsubscribe(key: Key, endpoint: str | None = None) -> None:
    """End the member's subscription at this endpoint, or else all that this key has made."""
    league = key.member.league
    with writing(league):
        if endpoint:
            league.subscriptions.filter(key__member=key.member, endpoint=endpoint).delete()
        else:
            key.subscriptions.all().delete()
