"""When a phone's clock and the server's disagree, and it turns out that the server's was wrong."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Max, Q
from django.utils import timezone

from games.book.duplicates.flags import flag_afresh
from games.book.signals import book_changed
from games.models import Action, Activity, Game
from spoofleague.leagues.clock import CLOCK_SLACK, TRAVEL_TIME
from spoofleague.leagues.locks import writing
from spoofleague.leagues.models import League


def time_now(league: League, sent_at: datetime | None) -> datetime:
    """The server's, unless that is behind what the book has seen already and the phone's is not."""
    now = timezone.now()
    with suppress(OverflowError):  # the game's checks refuse such a time
        phones = sent_at and league.calendar.localise(sent_at)
        if phones and phones > now + CLOCK_SLACK:
            first, last = now + CLOCK_SLACK, phones + TRAVEL_TIME
            seen = league.activity.filter(at__range=(first, last))
            if first <= league.created_at <= last or seen.exists():
                return phones
    return now


def note_shift(league: League, game: Game) -> None:
    """Call it inside `writing`, for a new game."""
    if game.clock_shift:
        league.clock_disputed_at = game.logged_at
        league.save(update_fields=["clock_disputed_at"])


def undo_false_shifts(league: League) -> None:
    """The server's clock has gone back. If it has come to the phones' time, they were right."""
    with writing(league):
        if not (league.clock_went_back and league.clock_disputed_at):
            return
        went_back = league.clock_disputed_at - timezone.now()
        league.clock_disputed_at = timezone.now()
        league.save(update_fields=["clock_disputed_at"])

        # The server was still right when a phone last agreed with it.
        agreeing = league.games.filter(clock_shift=timedelta(0))
        agreed = agreeing.aggregate(last=Max("pk"))["last"] or 0
        # Some time passed unseen before the clock went back, so it went further than it seems.
        as_far = Q(clock_shift__range=(went_back - TRAVEL_TIME, 2 * went_back))
        _retime(league, list(league.games.filter(as_far, pk__gt=agreed).order_by("pk")))


def _retime(league: League, games: list[Game]) -> None:
    removed = [result for game in games for result in game.counted]
    for game in games:
        before = game.snapshot()
        game.played_at -= game.clock_shift or timedelta(0)
        game.clock_shift = timedelta(0)
        game.revision += 1
        game.save()
        Activity.objects.create(
            league=league, game=game, action=Action.RETIMED, before=before, after=game.snapshot()
        )
        if not game.voided:
            flag_afresh(game)
    if removed:
        added = [result for game in games for result in game.counted]
        book_changed.send(Game, league=league, removed=removed, added=added, cause=Action.RETIMED)
