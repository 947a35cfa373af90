"""Importing sheets that overlap the book and each other, and undoing that."""

from collections import Counter
from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.model import choices, comparing
from tests.model.choices import GAME, PLACE, one_of, pick, sometimes
from tests.model.duplicate_steps import DuplicateSteps
from tests.model.machine import SECOND, count, time_of
from tests.model.naive_league import Player
from tests.model.naive_rules import Game


class ImportSteps(DuplicateSteps):
    def __init__(self):
        super().__init__()
        self.sheets = {}  # (rows, whether they have times) by the import's id, until it is undone

    @rule(
        games=st.lists(GAME, min_size=1, max_size=3),
        from_the_book=sometimes(st.tuples(PLACE, one_of(30, 0))),
        grows=sometimes(PLACE),
        has_times=one_of(True, True, False),
    )
    def import_a_sheet(self, games, from_the_book, grows, has_times):
        """It may repeat a game of the book, exactly or nearly, and an earlier sheet's rows."""
        league = self.league
        rows = [self.game(**game) for game in games]
        if from_the_book and league.games:
            place, seconds_early = from_the_book
            game = pick(league.games, place)
            at = game.at.replace(microsecond=0) - seconds_early * SECOND
            rows.append(Game(game.players, game.decided, at, game.prize))
        if grows is not None and self.sheets:
            earlier, _ = pick(self.sheets.values(), grows)
            rows += [replace(row) for row in earlier if row.players <= league.players.keys()]
        if not has_times:
            rows = [replace(row, at=league.calendar.noon_near(row.at)) for row in rows]
            rows = [row for row in rows if row.at < league.now]
        if rows:
            self.import_rows(sorted(rows, key=lambda row: row.at), has_times)

    @precondition(lambda self: self.sheets)
    @rule(line=PLACE, seat=PLACE, settle=st.booleans(), undo=one_of(None, None, -1, -2))
    def import_a_mended_row(self, line, seat, settle, undo):
        """The latest sheet comes again, with another loser or winner in one row."""
        league, (rows, has_times) = self.league, pick(self.sheets.values(), -1)
        rows = [replace(row) for row in rows if row.players <= league.players.keys()]
        if not rows or (
            not has_times and any(league.calendar.noon_near(r.at) != r.at for r in rows)
        ):
            return
        row = pick(rows, line)
        table = [game for game in league.games if game.players == row.players]
        is_plain = len(table) == 1 and sum(other.players == row.players for other in rows) == 1
        is_plain = is_plain and table[0].row == row.row and not table[0].former_times
        is_plain = is_plain and not table[0].voided and not any(table[0] in p for p in league.pairs)
        row.decided = pick(sorted(row.players - {row.decided}), seat)
        added = self.import_rows(rows, has_times)
        pairs = comparing.possible_duplicates(self.site, league)
        count("mended rows", added)
        if is_plain and len(added) == 1 and added[0].row == row.row:
            count("mended rows that plainly replace one")
            assert pairs.get(table[0]) is added[0]
        if settle and pairs:
            self.settle_on_the_page(pairs, list(pairs), "once")
            self.the_site_agrees()
        if undo:
            self.undo_an_import(undo)

    def import_rows(self, rows, has_times):
        """The games that it added."""
        report = self.site.import_sheet(self.write_sheet(rows, has_times))
        new = self.league.not_yet_in_the_book(rows)
        assert (report["imported"], report["already_there"]) == (len(new), len(rows) - len(new))
        count("imports")
        count("imports with a row that is already there", len(new) < len(rows))
        if not new:
            return []
        self.sheets[report["id"]] = rows, has_times
        self.league.imported_at[report["id"]] = self.league.now
        games = self.add_imported(new, report["id"], has_times)
        for game in games:
            game.is_rematch = sum(row.result == game.result for row in rows) > 1
        self.league.keep_rules()
        return games

    def write_sheet(self, rows, has_times):
        """Each row's note is its number, by which its game is found."""
        players, calendar = self.league.players | self.league.dropped, self.league.calendar
        lines, times_said = ["date,players,loser,winner,stake,note"], Counter()
        for number, row in enumerate(rows, start=2):
            when = row.at if has_times else calendar.day_of(row.at)
            names = "/".join(sorted(players[player].name for player in row.players))
            result = [players[row.decided].name, ""]
            line = ",".join([when.isoformat(), names, *(result[::-1] if row.prize else result)])
            times_said[line] += 1
            row.row, row.stake, row.note = (line, times_said[line]), "tea", f"row {number}"
            lines.append(f"{line},{row.stake},{row.note}")
        return lines

    def add_imported(self, rows, import_id, has_times):
        known = {game.id for game in self.league.games}
        added = {
            game["note"]: game for game in self.site.get_all("games/") if game["id"] not in known
        }
        games = []
        for row in rows:
            said = added[row.note]
            game = replace(row, id=said["id"], at=time_of(said), import_id=import_id)
            assert abs(game.at - row.at) < SECOND
            assert all(above.at < game.at for above in games if above.players & game.players)
            theirs = [other for other in self.league.games if other.players & game.players]
            if has_times:  # without, a mended row takes the very place of the old one
                assert all(other.at < game.at for other in theirs if other.at < row.at + SECOND)
            count("rows flagged", said["possible_duplicate"])
            games.append(game)
            for player in game.players & self.league.dropped.keys():
                self.league.players[player] = Player(self.league.dropped.pop(player).name)
        self.league.games += games
        return games

    @precondition(lambda self: self.sheets)
    @rule(place=one_of(-1, -1, -2, 0))
    def undo_an_import(self, place):
        import_id, kept = pick(self.sheets, place), len(self.league.kept_rules)
        self.site.send("post", f"imports/{import_id}/undo/")
        del self.sheets[import_id]
        count("imports undone that bring back a copy", self.league.undo_import(import_id))
        count("imports undone")
        count("imports undone that take a kept rule", len(self.league.kept_rules) < kept)

    @rule(place=PLACE, totals=choices.TOTALS)
    def import_totals(self, place, totals):
        player = pick(self.league.players.values(), place)
        self.site.import_sheet(["Player,Wins,Losses", f"{player.name},{totals[0]},{totals[1]}"])
        player.carried = totals
