"""What management commands about one league share."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from spoofleague.leagues import keys
from spoofleague.leagues.models import League


def league_called(slug: str) -> League:
    if League._meta.db_table not in connection.introspection.table_names():
        raise CommandError(
            "This database has no leagues. Set SPOOFLEAGUE_DATA_DIR or DATABASE_URL as for `serve`."
        )
    league = League.objects.filter(slug=slug).first()
    if league is None:
        raise CommandError(f"There is no league {slug!r}. The slug follows /l/ in its address.")
    return league


def owner_signin(league: League, site: str = "") -> str:
    """Instructions, with a fresh link and code, for signing in as the league's first owner."""
    owner = league.members.filter(active=True, is_owner=True).earliest("number")
    code = keys.make_signin_code(owner)
    site = site or settings.PUBLIC_URL or f"http://127.0.0.1:{settings.PORT}"
    return (
        f"Sign in to {league.name} ({league.slug}) as an owner, once, within half an hour:\n"
        f"  {site}{reverse('signin_link', args=[code])}\n"
        f"If the site is at another address, type {code} on its page {reverse('signin_code')}"
    )
