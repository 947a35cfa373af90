"""What importing a file would do to a league. Nothing here writes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from typing import NamedTuple
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.drafts import GameDraft, check_game
from games.importing.names import Names
from games.importing.readers.cells import key
from games.importing.readers.files import read_file
from games.importing.readers.reading import Question, ReadGame, Reading, Skipped
from games.models import Game, Kind, State
from spoofleague.leagues.calendar import Calendar
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import MAX_PLAYERS, roster_of
from spoofleague.refusals import refuse

# Ids made from it are stored, so that a row is known when it comes again. It must never change.
ROWS = UUID("6f0f3c52-8d0e-4f4b-9c57-5b00f1ea60e1")
MOST_ROWS_NAMED = 1000
Content = tuple[datetime, bool, int, tuple[int, ...]]


class Planned(NamedTuple):
    """A game that has passed its checks. A negative player id is one of the plan's newcomers."""

    id: UUID
    read: ReadGame
    played_at: datetime
    lineup: tuple[int, ...]
    decided: int

    def draft(self) -> GameDraft:
        read, is_prize = self.read, self.read.loser is None
        return GameDraft(
            self.lineup,
            loser=None if is_prize else self.decided,
            winner=self.decided if is_prize else None,
            played_at=self.played_at,
            stake=read.stake,
            amount_cents=read.amount_cents,
            note=read.note,
            out_order=self.lineup[:-1] if read.in_order else None,
        )


@dataclass
class Plan:
    reading: Reading
    calendar: Calendar
    games: list[Planned] = field(default_factory=list)
    newcomers: dict[int, str] = field(default_factory=dict)
    already_there: int = 0

    @property
    def bad_rows(self) -> list[Skipped]:
        return [skipped for skipped in self.reading.skipped if skipped.bad]

    @property
    def is_settled(self) -> bool:
        return not self.reading.open_questions and not self.reading.missing

    def check(self, skip_bad_rows: bool) -> None:
        """Refuse unless the plan can be carried out as it stands."""
        if questions := self.reading.open_questions:
            raise ValidationError({question.name: _put(question) for question in questions})
        if self.reading.missing:
            raise refuse("file", self.reading.missing)
        if (bad := self.bad_rows) and not skip_bad_rows:
            messages = [f"Row {row.row}: {row.reason}" for row in bad[:MOST_ROWS_NAMED]]
            if len(bad) > MOST_ROWS_NAMED:
                messages.append("There are more. A dry run that skips bad rows lists them all.")
            messages.append("Nothing was saved. Mend these rows, or skip them with skip_bad_rows.")
            raise ValidationError({"file": messages})


def _put(question: Question) -> str:
    options = "; ".join(f"{value} ({label})" for value, label in question.options.items())
    examples = f" It has {', '.join(question.examples)}." if question.examples else ""
    return f"{question.text}{examples} Set {question.name} to one of: {options}."


def plan_import(league: League, content: bytes, answers: Mapping[str, str]) -> Plan:
    """Raises Unreadable if nothing can be made of the file."""
    roster, calendar = roster_of(league), league.calendar
    known = frozenset(key(player.name) for player in roster.players)
    reading = read_file(content, Reading(answers, known, calendar.zone))
    plan = Plan(reading, calendar)
    if not reading.games:
        return plan

    rows = _with_ids(reading.games)
    unclaimed: Counter[Content] = Counter()
    booked = Game.objects.filter(league=league).exclude(state=State.STAGED)
    fields = ("uuid", "played_at", "kind", "decided", "lineup")
    for uuid, played_at, kind, decided, lineup in booked.values_list(*fields).iterator():
        if rows.pop(uuid, None):
            plan.already_there += 1
        else:
            unclaimed[played_at, kind == Kind.PRIZE, decided, tuple(sorted(lineup))] += 1

    if len({key(name) for game in rows.values() for name in game.players}) > 10 * MAX_PLAYERS:
        reading.missing = _too_many_players()
        return plan
    names = Names(league, list(rows.values()), reading)
    _add_new_games(plan, league, rows, names, unclaimed)
    _warn_of_look_alikes(plan, +unclaimed)
    seated = {player for game in plan.games for player in game.lineup}
    plan.newcomers = {n: name for n, name in names.newcomers.items() if n in seated}
    if len(roster.players) + len(plan.newcomers) > MAX_PLAYERS:
        reading.missing = _too_many_players()
    reading.skipped.sort(key=lambda skipped: skipped.row)
    return plan


def _warn_of_look_alikes(plan: Plan, in_the_book: Iterable[Content]) -> None:
    """A row that was mended in the sheet, or a second record of one evening, is a new game."""
    day_of = plan.calendar.day_of
    tables = {(day_of(played_at), lineup) for played_at, _, _, lineup in in_the_book}
    alike = [
        game.read.row
        for game in plan.games
        if tables and (day_of(game.played_at), tuple(sorted(game.lineup))) in tables
    ]
    if alike:
        more = f" and {len(alike) - 10:,} more" if len(alike) > 10 else ""
        plan.reading.notices.append(
            f"The league already has a game of the same players on the same day as row "
            f"{', '.join(map(str, alike[:10]))}{more}. Both will count. If they are one game, "
            "void it, or undo the import that brought it."
        )


def _too_many_players() -> str:
    return (
        f"The file would take the league past {MAX_PLAYERS} players. Check that only columns of "
        "names are read as players."
    )


def _with_ids(games: Iterable[ReadGame]) -> dict[UUID, ReadGame]:
    """Each game under its own id, or one made from what it says and how often that was said.

    Made from the file alone, an id outlasts corrections, renamings and changes of time zone.
    """
    rows: dict[UUID, ReadGame] = {}
    times_said: Counter[UUID] = Counter()
    for game in games:
        if game.id and game.id not in rows:
            rows[game.id] = game
            continue
        when = game.when
        day = f"{when.timestamp():.6f}" if isinstance(when, datetime) and when.tzinfo else str(when)
        result = [key(game.loser or ""), key(game.winner or "")]
        uuid = said = uuid5(ROWS, "\n".join([day, *result, *sorted(map(key, game.players))]))
        while uuid in rows:
            times_said[said] += 1
            uuid = uuid5(said, str(times_said[said]))
        rows[uuid] = game
    return rows


def _add_new_games(
    plan: Plan,
    league: League,
    rows: dict[UUID, ReadGame],
    names: Names,
    unclaimed: Counter[Content],
) -> None:
    roster, now = names.roster(), timezone.now()
    for uuid, read in rows.items():
        try:
            if fault := next(filter(None, map(names.faults.get, read.players)), None):
                raise ValidationError(fault)
            lineup = tuple(names.ids[key(name)] for name in read.players)
            decided = names.ids[key(read.loser or read.winner or "")]
            planned = Planned(uuid, read, _moment(plan.calendar, read.when, now), lineup, decided)
            game = check_game(league, roster, planned.draft())
        except ValidationError as refusal:
            plan.reading.skipped.append(Skipped(read.row, " ".join(refusal.messages)))
            continue
        # The same game may be in the book under another id, as when it was logged by hand.
        content = game.played_at, game.prize, decided, tuple(sorted(lineup))
        if unclaimed[content]:
            unclaimed[content] -= 1
            plan.already_there += 1
        else:
            plan.games.append(planned._replace(played_at=game.played_at))


def _moment(calendar: Calendar, when: date | datetime, now: datetime) -> datetime:
    """A day with no time is at noon, or at the week's start hour if later, and never after now."""
    if isinstance(when, datetime):
        return when
    if when > calendar.day_of(now):
        raise ValidationError(f"The date {when} is in the future.")
    if when.year < 1900:
        return datetime.combine(when, time(12), UTC)  # which check_game refuses
    noon = calendar.localise(datetime.combine(when, time(12)))
    return min(max(noon, calendar.start_of(when)), now)
