"""What there is to share: the facts for a picture, and a short text to go with it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.template.defaultfilters import pluralize

from games.championships.models import Championship
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.web.figures import percent, signed
from standings.crowns.queries import crown_of, story_of_week, throne_of
from standings.leaderboard.queries import Table, table_for
from standings.models import Week
from standings.rules.periods import Period
from standings.rules.ranking import Record, Row
from standings.sharing.chat import as_name, as_text, message
from standings.sharing.days import Most, results_of_day
from standings.sharing.drawing import Facts
from standings.sharing.picture import Card, Trophy
from standings.sharing.scoreboard import MOST_LINES, Highlight, Line, Scoreboard

# Beside wins and losses, the figure by which each rule ranks.
_THIRD_HEADING = {"loss_rate": "Win rate", "over_par": "Extra losses"}


@dataclass(frozen=True)
class Post:
    facts: Facts
    text: str = ""  # empty if there is nothing to share
    file_name: str = ""


def post_of_king(league: League, week: Week | None) -> Post:
    if week is None:
        return Post(Card(league.name, None, league.running_week))
    crown = crown_of(league, week)
    record = _record_of(crown.player.pk, table_for(league, week.period))
    score = (record.wins, record.losses) if record else (0, 0)
    text = message(
        f"👑 {as_name(crown.player.name)} is the Spoof King",
        f"📅 {as_name(league.name)}, {crown.title}",
        as_text(crown.reason),
    )
    card = Card(league.name, crown.player.name, week.start, *score)
    return Post(card, text, f"spoof-king-{week.start}.png")


def post_of_trophy(league: League, championship: Championship, is_spoon: bool) -> Post | None:
    """None until somebody holds it."""
    holder = championship.wooden_spoon_id if is_spoon else championship.champion_id
    if holder is None:
        return None
    name, day = roster_of(league).names[holder], league.calendar.day_of(championship.started_at)
    footnote = f"{len(championship.read_draw().entered)} players · {day.day} {day:%b %Y}"
    trophy = Trophy(league.name, championship.name, name, is_spoon, footnote)
    text = message(
        f"{'🥄' if is_spoon else '🏆'} {as_name(name)} {trophy.headline}",
        f"📅 {as_name(league.name)}, {as_name(championship.name)}",
        footnote,
    )
    return Post(trophy, text, f"spoof-{'wooden-spoon' if is_spoon else 'champion'}-{day}.png")


def post_of_day(league: League, day: date) -> Post:
    results, names = results_of_day(league, day), roster_of(league).names
    if not results.rows:
        return Post(Scoreboard(league.name, "Results", results.title, notes=("No games.",)))
    dates = f"{results.title} · {results.games} game{pluralize(results.games)}"
    winners, losers = results.mosts
    shown = _rows_to_show(results.rows, losers.named)
    board = Scoreboard(
        league.name,
        "Results",
        dates,
        ("Won", "Lost"),
        _lines(shown, names, losers.named),
        (_highlight(winners, names), _highlight(losers, names)),
        tuple(_left_out(results.rows, shown)),
    )
    lines = _told(board, "✊")
    if day == league.today and (heir := throne_of(league).heir):
        lines.append(f"👑 Next king: {as_name(heir.player.name)}")
    return Post(board, message(*lines), f"spoof-results-{day}.png")


def post_of_leaderboard(league: League, period: Period) -> Post:
    table, names = table_for(league, period), roster_of(league).names
    if not table.rows:
        note = "Only guests have played." if table.guests else "No games."
        return Post(Scoreboard(league.name, "Leaderboard", period.title, notes=(note,)))
    top = _sharing_a_rank("Top", table, 1)
    king = _king_of(league, table)
    last_rank = max(row.rank for row in table.rows if not row.provisional)
    worst = king or _sharing_a_rank("Bottom", table, last_rank)
    shown = _rows_to_show(table.rows, worst.named)
    notes = _left_out(table.rows, shown)
    if any(row.provisional for row in shown):
        notes.append(f"– means too few games (under {table.qualifying_games}).")
    if table.guests:
        notes.append("Guests have no rank, and are not shown.")
    if period.kind == "all" and roster_of(league).any_carried:
        notes.append("With totals carried over from the whiteboard.")
    if table.rule == "over_par":
        notes.append("Extra losses: losses more than chance would give.")
    third = _THIRD_HEADING.get(table.rule)
    board = Scoreboard(
        league.name,
        "Leaderboard",
        period.title,
        ("Won", "Lost", third) if third else ("Won", "Lost"),
        _lines(shown, names, worst.named, table.rule),
        (_highlight(top, names), _highlight(worst, names)),
        tuple(notes),
    )
    text = message(*_told(board, "👑" if king else "✊"))
    return Post(board, text, f"spoof-leaderboard-{period.start or 'all-time'}.png")


def _record_of(player: int, table: Table) -> Record | None:
    return next((row.record for row in table.rows if row.record.player == player), None)


def _score(record: Record) -> str:
    return f"Won {record.wins} · Lost {record.losses}"


def _sharing_a_rank(label: str, table: Table, rank: int) -> Most:
    records = [row.record for row in table.rows if row.rank == rank]
    return Most(label, tuple(record.player for record in records), _score(records[0]))


def _king_of(league: League, table: Table) -> Most | None:
    """A week's king, or its next one. They need not be last, nor even have played."""
    if table.period.kind != "week" or table.period.start is None:
        return None
    story = story_of_week(league, table.period.start)
    if story.crown is None:
        return None
    king = story.crown.player.pk
    record = _record_of(king, table)
    detail = _score(record) if record else "Did not play"
    return Most("Spoof King" if story.finished else "Next king", (king,), detail)


def _rows_to_show(rows: Sequence[Row], marked: Collection[int]) -> list[Row]:
    """A crowd loses those with too few games, and then its middle, but never a marked player."""
    last = sum(not row.provisional for row in rows) - 1

    def dullness(place: int) -> tuple[bool, bool, int]:
        row = rows[place]
        return row.record.player not in marked, row.provisional, min(place, abs(last - place))

    kept = sorted(range(len(rows)), key=dullness)[:MOST_LINES]
    return [rows[place] for place in sorted(kept)]


def _left_out(rows: Sequence[Row], shown: Sequence[Row]) -> list[str]:
    return [f"This shows {len(shown)} of {len(rows)} players."] if len(shown) < len(rows) else []


def _lines(
    rows: Sequence[Row], names: Mapping[int, str], marked: Collection[int], rule: str = ""
) -> tuple[Line, ...]:
    def line(row: Row) -> Line:
        record = row.record
        figures = [str(record.wins), str(record.losses)]
        if rule in _THIRD_HEADING:
            figures.append(
                signed(record.over_par) if rule == "over_par" else percent(record.win_rate)
            )
        name = names[record.player]
        return Line(row.rank, name, tuple(figures), row.provisional, record.player in marked)

    return tuple(map(line, rows))


def _highlight(most: Most, names: Mapping[int, str]) -> Highlight:
    named = tuple(names[player] for player in most.named)
    return Highlight(most.label, named or (f"{len(most.players)} players",), most.detail)


def _told(board: Scoreboard, sign_of_the_worst: str) -> list[str]:
    """The text says what the picture's two highlights do."""
    lines = [f"{board.title}: {as_name(board.league)}", f"📅 {board.dates}"]
    for sign, each in zip(("🏆", sign_of_the_worst), board.highlights, strict=True):
        names = ", ".join(map(as_name, each.names))
        lines.append(f"{sign} {each.label}: {names} ({each.detail.lower()})")
    return lines
