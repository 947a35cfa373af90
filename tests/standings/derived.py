"""All that the standings work out from a league's games."""

from contextlib import contextmanager

from django.db import transaction

from games.book.queries import live_games, results_of
from spoofleague.leagues.locks import writing
from standings.crowns.services import settle_every_week
from standings.models import Tally
from standings.rules.tallies import Change
from standings.tallies.recounts import rebuild_standings
from standings.tallies.services import apply_change, tallies_of


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def recount(league):
    """Count every game afresh, in one step."""
    results = results_of(live_games(league).order_by("pk"))
    change = Change.of(league.calendar, added=results, tab_starts_on=league.tab_starts_on)
    tallies_of(league).delete()
    apply_change(league, change, appending=True)


def derived(crew):
    """Of every generation, so that one left behind shows."""
    league = crew.league
    kept = Tally.objects.filter(league=league).exclude(played=0, losses=0, par=0, balance=0)
    figures = ("played", "losses", "par", "balance", "form")
    weeks = league.weeks.order_by("start").values_list("start", "king", "rule", "verdict")
    return sorted(kept.values_list("player", "facet", "key", *figures)), list(weeks), league.king_id


def assert_equals_a_rebuild(crew):
    """Both ways of counting: from a forecast, and from the tallies in one step."""
    kept = derived(crew)
    with rolled_back():
        rebuild_standings(crew.league)
        assert derived(crew) == kept
    with rolled_back(), writing(league := crew.league):
        recount(league)
        settle_every_week(league, "rebuilt", None)
        assert derived(crew) == kept
