"""Carrying out an import: games are stored hidden, a batch at a time, then shown in one step."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.activity.services import note_activity
from games.book.drafts import check_game
from games.book.duplicates.flags import flag_pairs
from games.book.duplicates.pairs import Pair
from games.book.results import Edit, Result
from games.book.services import insert_games, preparing_for
from games.book.signals import book_changed
from games.imports.cleanup import remove_hidden_games, stop_import
from games.imports.models import PULSE, ImportBatch, Status, Upload, tidy_file_name
from games.imports.plans import Plan, Planned, plan_import
from games.models import Action, Game, State
from games.players.carried_totals import carry_totals
from games.players.services import remember_name
from spoofleague.leagues.locks import give_way, writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import Roster, add_players, roster_changed, roster_of
from spoofleague.web.refusals import Conflict

GAMES_A_BATCH = 500
TRACKED = (
    "status",
    "staged",
    "imported",
    "carried",
    "already_there",
    "skipped",
    "players",
    "needs_clearing",
)
BUSY = "Another import is running in this league. Try again when it has finished."
Progress = Callable[[int, int], None]  # games stored so far, and games to store


def import_games(
    league: League,
    content: bytes,
    answers: Mapping[str, str],
    skip_bad_rows: bool = False,
    by: Member | None = None,
    progress: Progress | None = None,
    file_name: str = "",
) -> tuple[Plan, ImportBatch | None]:
    """What was done, and the batch by which to undo it if that added games."""
    batch = ImportBatch(league=league, by=by, file_name=tidy_file_name(file_name))
    claim_turn(batch)
    try:
        plan = run_import(batch, content, answers, skip_bad_rows, progress)
    finally:
        ImportBatch.objects.filter(pk=batch.pk, imported=0, carried=0).delete()
    return plan, batch if plan.games else None


def claim_turn(batch: ImportBatch) -> None:
    """One import at a time, or two copies of a file would each find that its games are new."""
    with writing(batch.league):
        for other in batch.league.imports.filter(status=Status.RUNNING):
            if other.is_running:
                raise Conflict(BUSY)
            ImportBatch.objects.filter(pk=other.pk).update(status=Status.WAITING)
        if batch.pk and not batch.league.imports.filter(pk=batch.pk, status=Status.WAITING):
            raise Conflict("This file has been imported already.")
        batch.status = Status.RUNNING
        batch.created_at = batch.touched_at = timezone.now()
        batch.staged = batch.imported = 0
        renewed = ["status", "created_at", "touched_at", "staged", "imported"]
        batch.save(update_fields=renewed if batch.pk else None)


def run_import(
    batch: ImportBatch,
    content: bytes,
    answers: Mapping[str, str],
    skip_bad_rows: bool,
    progress: Progress | None = None,
) -> Plan:
    """For a batch that has claimed its turn. However it fails, no game is left behind."""
    over = threading.Event()
    threading.Thread(target=_keep_pulse, args=[batch, over], daemon=True).start()
    try:
        remove_hidden_games(batch.league, also=batch)
        plan = plan_import(batch.league, content, answers)
        plan.check(skip_bad_rows)
        _Run(batch, plan).carry_out(progress)
    except BaseException:
        stop_import(batch)
        raise
    finally:
        over.set()
    return plan


def _keep_pulse(batch: ImportBatch, over: threading.Event) -> None:
    """Checking a large file takes longer than SILENCE. The time is read after any wait to write."""
    while not over.wait(PULSE.total_seconds()):
        with closing(connection), suppress(DatabaseError), transaction.atomic():
            batch.while_running().update(touched_at=timezone.now())


class _Run:
    def __init__(self, batch: ImportBatch, plan: Plan) -> None:
        self.batch, self.plan, self.league = batch, plan, batch.league
        self.ids = {player: player for player in plan.players}
        self.stored: list[int] = []

    def carry_out(self, progress: Progress | None) -> None:
        if self.plan.totals:
            self._carry()
            return
        games, results = self.plan.games, []
        with self._step():
            roster = self._seat_newcomers()
        for first in range(0, len(games), GAMES_A_BATCH):
            results += self._stage(games[first : first + GAMES_A_BATCH], roster)
            if progress:
                progress(len(results), len(games))
        self._publish(Edit(self.plan.calendar, added=results))

    def _carry(self) -> None:
        with self._step():
            self._seat_newcomers()
            totals = {self.ids[player]: carried for player, carried in self.plan.carried.items()}
            carry_totals(self.league, totals, self.batch.by, "file")
            self.batch.carried, self.batch.status = len(totals), Status.DONE
            Upload.objects.filter(batch=self.batch).delete()

    @contextmanager
    def _step(self) -> Iterator[None]:
        """A short write, made only if the plan still holds."""
        with writing(self.league):
            ours = self.batch.while_running()
            if not ours.exists():
                raise Conflict("The import was stopped, and nothing was saved. Try again.")
            roster = roster_of(self.league)
            if self.league.calendar != self.plan.calendar or any(
                roster.current_id(player) != player for player in self.ids.values()
            ):
                raise Conflict(
                    "Players were merged, or the weeks were changed, while the import ran. "
                    "Nothing was saved. Try again."
                )
            yield
            ours.update(touched_at=timezone.now(), **{f: getattr(self.batch, f) for f in TRACKED})

    def _seat_newcomers(self) -> Roster:
        """Add the new players, and bring back any that an undone import left archived."""
        league, plan = self.league, self.plan
        for name, player_id in plan.aliases.items():
            remember_name(league, player_id, name)
        roster = roster_of(league)
        absent = [name for name in plan.newcomers.values() if not roster.named(name)]
        added = [player.pk for player in add_players(league, absent, "file")] if absent else []
        undone = league.imports.exclude(status=Status.DONE).values_list("players", flat=True)
        left = {player for players in undone for player in players}.intersection(self.ids)
        returning = league.players.filter(pk__in=left, archived=True, forgotten=False, seats=None)
        back = list(returning.values_list("pk", flat=True))
        if back:
            league.players.filter(pk__in=back).update(archived=False)
            roster_changed(league)
        roster = roster_of(league)
        for number, name in plan.newcomers.items():
            player = roster.named(name)
            assert player
            self.ids[number] = player.pk
        self.batch.players, self.batch.needs_clearing = added + back, bool(plan.games)
        self.batch.imported, self.batch.already_there = len(plan.games), plan.already_there
        self.batch.skipped = len(plan.reading.skipped)
        return roster

    def _stage(self, planned: list[Planned], roster: Roster) -> list[Result]:
        games = [self._hidden_game(game, roster) for game in planned]
        started = time.monotonic()
        try:
            with self._step():
                insert_games(games)
                self.batch.staged += len(planned)
        except IntegrityError:
            raise Conflict("One of these games was logged meanwhile. Try again.") from None
        self.stored += [game.pk for game in games]
        if len(planned) == GAMES_A_BATCH:
            give_way(started)
        return [game.result for game in games]

    def _hidden_game(self, planned: Planned, roster: Roster) -> Game:
        lineup = tuple(self.ids[player] for player in planned.lineup)
        draft = planned._replace(lineup=lineup, decided=self.ids[planned.decided]).draft()
        game = check_game(self.league, roster, draft)
        game.uuid, game.state, game.imported = planned.id, State.STAGED, True
        game.batch_id, game.logged_by_id = self.batch.pk, self.batch.by_id
        return game

    def _publish(self, edit: Edit) -> None:
        batch, league, by = self.batch, self.league, self.batch.by
        afterwards = league.games.filter(Q(state=State.LIVE) | Q(batch=batch))
        pairs = [Pair(*(g if g > 0 else self.stored[-g - 1] for g in p)) for p in self.plan.pairs]
        with preparing_for(league, edit, afterwards), self._step():
            batch.status = Status.DONE
            Upload.objects.filter(batch=batch).delete()
            if count := batch.games.update(state=State.LIVE):
                flag_pairs(league, pairs, self.plan.newest_game)
                note_activity(league, Action.IMPORTED, by, count=count)
                book_changed.send(
                    Game, league=league, edit=edit, cause=Action.IMPORTED, by=by, game=None
                )
