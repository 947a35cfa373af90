"""Making and checking secrets: device cookies, API tokens, sign-in links and recovery codes."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from spoofleague.leagues.models import Key, League, Member
from spoofleague.leagues.text import clean_name
from spoofleague.refusals import as_field_error

DEVICE_LIFE = timedelta(days=365)
LINK_LIFE = timedelta(minutes=30)
_RECEIPT = "receipt"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no letter that reads as a digit
_WITH_THEIR_LEAGUES = Key.objects.select_related("member__league")


def digest_of(secret: str) -> str:
    # Every secret is random and long, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _typable(groups: int) -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(groups))


def _as_stored(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper().translate(str.maketrans("OIL", "011"))


def _store(
    member: Member, kind: Key.Kind, secret: str, life: timedelta | None = None, name: str = ""
) -> Key:
    expires_at = timezone.now() + life if life else None
    return member.keys.create(kind=kind, digest=digest_of(secret), expires_at=expires_at, name=name)


def make_device_key(member: Member) -> str:
    secret = secrets.token_urlsafe(24)
    _store(member, Key.Kind.DEVICE, secret, DEVICE_LIFE)
    return secret


def make_token(member: Member, name: str) -> tuple[Key, str]:
    with as_field_error("name"):
        name = clean_name(name)
    secret = f"spoof_{secrets.token_urlsafe(30)}"
    return _store(member, Key.Kind.TOKEN, secret, name=name), secret


def tokens_of(league: League) -> QuerySet[Key]:
    return Key.objects.filter(member__league=league, kind=Key.Kind.TOKEN).order_by("pk")


def make_signin_code(member: Member) -> str:
    code = _typable(3)
    _store(member, Key.Kind.LINK, _as_stored(code), LINK_LIFE)
    return code


def keep_receipt(member: Member, receipt: str) -> None:
    """Note whom a form let in. It is a sign-in link that only the browser which sent it can use."""
    _store(member, Key.Kind.LINK, receipt, LINK_LIFE, name=_RECEIPT)


def find_receipt(receipt: str) -> Member | None:
    key = find_key(receipt, Key.Kind.LINK)
    return key.member if key else None


def drop_receipts(member: Member) -> None:
    member.keys.filter(kind=Key.Kind.LINK, name=_RECEIPT).delete()


@transaction.atomic
def make_recovery_code(member: Member) -> str:
    """The member's earlier code stops working."""
    member.keys.filter(kind=Key.Kind.RECOVERY).delete()
    code = _typable(5)
    _store(member, Key.Kind.RECOVERY, _as_stored(code))
    return code


def find_key(secret: str, kind: Key.Kind) -> Key | None:
    """The live key for a secret, with its member and league."""
    for key in _WITH_THEIR_LEAGUES.filter(digest=digest_of(secret)):
        expired = key.expires_at is not None and key.expires_at <= timezone.now()
        if key.kind == kind and key.member.active and not expired:
            return key
    return None


def find_link(code: str) -> Key | None:
    return find_key(_as_stored(code), Key.Kind.LINK)


def redeem(code: str) -> Member | None:
    """Use up a sign-in code, or check a recovery code, which lasts until it is replaced."""
    if link := find_link(code):
        deleted, _ = Key.objects.filter(pk=link.pk).delete()
        return link.member if deleted else None  # of two who race, one deletes the row
    recovery = find_key(_as_stored(code), Key.Kind.RECOVERY)
    return recovery.member if recovery else None
