"""Rebuilding a league from `export.json`: all of it, or nothing."""

from dataclasses import dataclass
from datetime import UTC, date
from typing import Any
from uuid import UUID

from django.utils import timezone
from msgspec import Raw, to_builtins
from msgspec.structs import asdict, replace

from games.activity.sentences import worded
from games.book.drafts import GameDraft, check_game, renumbered
from games.book.services import insert_games
from games.championships.models import Championship
from games.championships.validation import check_draw
from games.models import Action, Activity, Game
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.locks import short_step, writing
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_changed, roster_of
from spoofleague.leagues.services import check_settings, new_slug
from spoofleague.leagues.text import tidy_name
from standings.exports.archive import format
from standings.exports.archive.people import Ids, restore_members, restore_players
from standings.exports.archive.reader import batches, checking
from standings.manage.deletion import discard, hidden_leagues
from standings.models import Decision, Week
from standings.tallies.recounts import rebuild_standings

ACTIONS = frozenset(Action.values)
CAUSES = ACTIONS | {Decision.CORONATION, Decision.REBUILT, Decision.CLOCK}
# Older files hold a whiteboard's king as a named one, with this reason.
_COPIED_BEFORE_VERSION_5 = "copied from the whiteboard."


@dataclass(frozen=True)
class Restored:
    league: League
    renumbered: bool


def restore_league(archive: format.Archive) -> Restored:
    """Always a new league. Weeks that have ended since the export are crowned, unannounced.

    It is filled in short steps, hidden, and shown only when it is whole.
    """
    with checking("league"):
        settings = asdict(archive.league)
        name = tidy_name(settings.pop("name"))
        league = League(name=name, **check_settings(settings), restoring_since=timezone.now())
    discard(hidden_leagues().filter(slug=league.slug))  # an earlier try, which holds the ids too
    if League.objects.filter(slug=league.slug).exists():
        league.slug = new_slug(league.name)
    league.turn_to_this_week()
    league.save()
    try:
        players = _fill(league, archive)
        rebuild_standings(league)
        with writing(league):
            league.restoring_since = None
            league.save(update_fields=["restoring_since"])
    except BaseException:
        discard(hidden_leagues().filter(pk=league.pk))
        raise
    return Restored(league, renumbered=any(old != new for old, new in players.items()))


def _fill(league: League, archive: format.Archive) -> Ids:
    with writing(league):
        players = restore_players(league, archive.players)
        members = restore_members(league, archive, players)
        roster_changed(league)
        for number, season in enumerate(archive.seasons):
            with checking(f"seasons[{number}]"):
                if season.end < season.start:
                    raise ValueError("it ends before it starts")
            league.seasons.create(**asdict(season))

    book = _Book(league, players, members, archive.version)
    book.restore_games(archive.games)
    rows = archive.championships
    for championships in batches("championships", rows, format.Championship, book.championship):
        with short_step(league):
            Championship.objects.bulk_create(championships)
    for activity in batches("activity", archive.activity, format.Activity, book.activity):
        with short_step(league):
            Activity.objects.bulk_create(activity)
    for weeks in batches("weeks", archive.weeks, format.Week, book.week):
        with short_step(league):
            book.weeks.update((week.start, week.pk) for week in Week.objects.bulk_create(weeks))
    for decisions in batches("decisions", archive.decisions, format.Decision, book.decision):
        with short_step(league):
            Decision.objects.bulk_create(decisions)
    with writing(league):
        _move_copied_king_back(league)
    return players


def _move_copied_king_back(league: League) -> None:
    """In an older file, a new week start may have left a whiteboard's king in the running week."""
    early = league.weeks.filter(start__gte=league.running_week, copied__isnull=False)
    if week := early.first():
        king = {"copied": week.copied}
        early.update(copied=None)
        league.weeks.update_or_create(start=league.running_week - WEEK, defaults=king)


class _Book:
    """Checks the file's rows, and makes the database's of them."""

    def __init__(self, league: League, players: Ids, members: Ids, version: int) -> None:
        self.league, self.roster, self.version = league, roster_of(league), version
        self.players, self.members = players, members
        self.games, self.weeks = Ids("game"), Ids("week")
        self.repeats: dict[UUID, UUID] = {}
        self.seen: set[UUID | date] = set()

    def restore_games(self, rows: list[Raw]) -> None:
        for games in batches("games", rows, format.Game, self._game):
            with short_step(self.league):
                insert_games(games)
            self.games.update((game.uuid, game.pk) for game in games)
        for game, first in self.repeats.items():
            with checking(f"game {game}"):
                Game.objects.filter(pk=self.games[game]).update(duplicate_of=self.games[first])

    def _once(self, name: UUID | date) -> None:
        if name in self.seen:
            raise ValueError(f"{name} is in the file twice")
        self.seen.add(name)

    def _content(self, row: format.Content) -> dict[str, Any]:
        content = {field: getattr(row, field) for field in format.Content.__struct_fields__}
        content["rounds"] = to_builtins(row.rounds)
        return content | renumbered(content, self.players.__getitem__)

    def _game(self, row: format.Game) -> Game:
        self._once(row.uuid)
        content = self._content(row)
        # The limits on these are on what people type, and not on what a league has stored:
        # a new time zone can move a game into 1949.
        as_stored = {field: content.pop(field) for field in ("played_at", "stake", "note")}
        content["winner" if row.kind == "prize" else "loser"] = content.pop("decided")
        draft = GameDraft(players=content.pop("lineup"), **content)
        game = check_game(self.league, self.roster, draft)
        vars(game).update(
            as_stored,
            uuid=row.uuid,
            fingerprint=row.fingerprint,
            state=row.state,
            revision=row.revision,
            logged_by_id=self.members.maybe(row.logged_by),
            logged_at=row.logged_at,
            imported=row.imported,
        )
        game.owed = row.owed if game.has_forfeit else None
        if row.duplicate_of:
            self.repeats[row.uuid] = row.duplicate_of
        return game

    def championship(self, row: format.Championship) -> Championship:
        draw = row.draw.renumbered(lambda player: self.roster.current_id(self.players[player]))
        check_draw(draw)
        championship = Championship(league=self.league, **asdict(row))
        championship.set_draw(draw)
        return championship

    def _snapshot(self, row: format.Content | None) -> dict[str, Any] | None:
        if row is None:
            return None
        return self._content(row) | {"played_at": row.played_at.astimezone(UTC).isoformat()}

    def _details(self, row: format.Activity) -> dict[str, Any]:
        details = to_builtins(row.details)
        details |= {
            key: self.players[details[key]] for key in ("player", "into", "left") if key in details
        }
        for key in {"order", "replaced"} & details.keys():
            details[key] = [self.players[player] for player in details[key]]
        if "totals" in details:
            details["totals"] = [
                [self.players[player], *rest] for player, *rest in details["totals"]
            ]
        try:
            worded(row.action, details, self.roster.own_names)
        except (KeyError, TypeError, OverflowError):
            raise ValueError(f"the details do not fit the action {row.action!r}") from None
        return details

    def activity(self, row: format.Activity) -> Activity:
        if row.action not in ACTIONS:
            raise ValueError(f"the action {row.action!r} is unknown")
        return Activity(
            league=self.league,
            at=row.at,
            by_id=self.members.maybe(row.by),
            as_player=self.players.maybe(row.as_player),
            action=row.action,
            details=row.details and self._details(row),
            summary="" if row.details else row.summary,
            game_id=self.games.maybe(row.game),
            before=self._snapshot(row.before),
            after=self._snapshot(row.after),
        )

    def _ruling(self, row: format.Ruling) -> dict[str, Any]:
        verdict = row.verdict and asdict(row.verdict) | {
            "king": self.players[row.verdict.king],
            "level": [self.players[player] for player in row.verdict.level],
        }
        king = self.players.maybe(row.king)
        return {"king_id": king, "verdict": verdict, "named_reason": row.named_reason}

    def week(self, row: format.Week) -> Week:
        self._once(row.start)
        if self.version < 5 and row.named_reason == _COPIED_BEFORE_VERSION_5:
            row = replace(row, named=None, named_reason="", copied=row.named)
        if self.league.calendar.week_of(row.start) != row.start:
            raise ValueError(f"the league's weeks do not start on {row.start}")
        if row.king and row.start >= self.league.running_week:
            raise ValueError(
                f"the week of {row.start} has a king but has not ended, "
                "unless this machine's clock is behind"
            )
        return Week(
            league=self.league,
            start=row.start,
            rule=row.rule,
            named_id=self.players.maybe(row.named),
            copied_id=self.players.maybe(row.copied),
            **self._ruling(row),
        )

    def decision(self, row: format.Decision) -> Decision:
        if row.cause not in CAUSES:
            raise ValueError(f"the cause {row.cause!r} is unknown")
        return Decision(
            week_id=self.weeks[row.week],
            at=row.at,
            cause=row.cause,
            as_player_id=self.players.maybe(row.as_player),
            by_id=self.members.maybe(row.by),
            game_id=self.games.maybe(row.game),
            **self._ruling(row),
        )
