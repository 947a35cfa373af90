"""Putting somebody out, and ending whatever else would let them in or keep them informed."""

from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet

from spoofleague.announcements.models import Webhook
from spoofleague.announcements.services import remove_webhook
from spoofleague.leagues import keys, services
from spoofleague.leagues.forms import Ticks
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import Key, Member

LINKS = ("invite_code", "board_code")


def webhooks_seen_by(member: Member) -> list[Webhook]:
    return list(member.league.webhooks.all()) if member.is_owner or member.was_owner else []


def may_have_added(member: Member, webhook: Webhook) -> bool:
    return webhook.created_at >= member.joined_at


def owners_keys_from_codes_of(owner: Member) -> list[Key]:
    """What would leave them an owner after a demotion. One who steps down is not suspected."""
    asking = owner.league.opened_with
    if asking and asking.member == owner:
        return []
    return [key for key in keys.keys_from_codes_of(owner) if key.member.is_owner]


def may_be_the_same_person(member: Member) -> QuerySet[Member]:
    """Those who have no name, and then those who joined later. The newest of each comes first."""
    people = member.league.members.filter(active=True, device_name="")
    others = people.none() if member.is_shared else people.exclude(number__in=[1, member.number])
    if asking := member.league.opened_with:
        others = others.exclude(pk=asking.member_id)
    nameless = Q(player__isnull=True)
    others = others.filter(nameless | Q(number__gt=member.number)).alias(nameless=nameless)
    return others.select_related("player").order_by("-nameless", "-number")


def _end_keys(found: Sequence[Key], ticks: Ticks, *, unseen: bool = True) -> list[Key]:
    """Gives those that ended. A page does not ask about sign-in codes, which always do."""
    ended = [key for key in found if ticks.ends("key", key.pk, unseen=unseen)]
    keys.end_keys(Key.objects.filter(pk__in=[key.pk for key in ended]))
    return [key for key in ended if key.kind != Key.Kind.LINK]


def demote(owner: Member, ticks: Ticks) -> list[Key]:
    """Gives the keys of other owners that ended with it."""
    with writing(owner.league):
        owner.refresh_from_db(fields=["is_owner"])
        was_owner, found = owner.is_owner, owners_keys_from_codes_of(owner)
        services.set_owner(owner, False)
        return _end_keys(found, ticks, unseen=was_owner)


def expel_member(
    member: Member, ticks: Ticks, old_links: Mapping[str, str]
) -> tuple[list[Key], list[Webhook]]:
    """Gives the keys of other members, and the webhooks, that ended with it.

    If they are out already, as after a double tap, only what was ticked and is still there ends.
    So a link is replaced only if it is still among `old_links`, which the page was made with.
    """
    league = member.league
    with writing(league):
        member.refresh_from_db(fields=["is_owner", "active", "was_owner"])
        was_in = member.active
        webhooks = [
            webhook
            for webhook in webhooks_seen_by(member)
            if ticks.ends("webhook", webhook.pk, unseen=was_in and may_have_added(member, webhook))
        ]
        found = keys.keys_from_codes_of(member)
        services.remove_member(member)
        for webhook in webhooks:
            remove_webhook(league, webhook.pk)
        if ticks.ends("links"):
            for field in LINKS:
                services.replace_link(league, field, None if was_in else old_links.get(field, ""))
        return _end_keys(found, ticks, unseen=was_in), webhooks
