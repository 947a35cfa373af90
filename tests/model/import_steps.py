"""Importing sheets that overlap the book and each other, and undoing that."""

from collections import Counter
from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.model import choices
from tests.model.choices import GAME, PLACE, one_of, pick, sometimes
from tests.model.machine import SECOND, Machine, count, time_of
from tests.model.naive_rules import Game


class ImportSteps(Machine):
    def __init__(self):
        super().__init__()
        self.sheets = {}  # by the import's id, until it is undone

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
            earlier = pick(self.sheets.values(), grows)
            rows += [replace(row) for row in earlier if row.players <= league.players.keys()]
        if not has_times:
            rows = [replace(row, at=league.calendar.noon_near(row.at)) for row in rows]
            rows = [row for row in rows if row.at < league.now]
        if not rows:
            return
        rows.sort(key=lambda row: row.at)

        report = self.site.import_sheet(self.write_sheet(rows, has_times))
        new = league.not_yet_in_the_book(rows)
        assert (report["imported"], report["already_there"]) == (len(new), len(rows) - len(new))
        count("imports")
        count("imports with a row that is already there", len(new) < len(rows))
        if new:
            self.sheets[report["id"]] = rows
            self.add_imported(new, report["id"])

    def write_sheet(self, rows, has_times):
        """Each row's note is its number, by which its game is found."""
        players, calendar = self.league.players, self.league.calendar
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

    def add_imported(self, rows, import_id):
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
            assert said["possible_duplicate"] or not self.is_plainly_a_copy(row, rows)
            count("rows flagged", said["possible_duplicate"])
            games.append(game)
        self.league.games += games

    def is_plainly_a_copy(self, row, rows):
        """Its table has one other game, which was logged within a minute and ended the same way."""
        others = [g for g in self.league.games + rows if g.players == row.players and g is not row]
        if len(others) != 1 or others[0].row or others[0].voided:
            return False
        [logged], day_of = others, self.league.calendar.day_of
        is_close = abs(logged.at - row.at) < 60 * SECOND and day_of(logged.at) == day_of(row.at)
        return is_close and logged.result == row.result

    @precondition(lambda self: self.sheets)
    @rule(place=PLACE)
    def undo_an_import(self, place):
        import_id, kept = pick(self.sheets, place), len(self.league.kept_rules)
        self.site.send("post", f"imports/{import_id}/undo/")
        del self.sheets[import_id]
        self.league.undo_import(import_id)
        count("imports undone")
        count("imports undone that take a kept rule", len(self.league.kept_rules) < kept)

    @rule(place=PLACE, totals=choices.TOTALS)
    def import_totals(self, place, totals):
        player = pick(self.league.players.values(), place)
        self.site.import_sheet(["Player,Wins,Losses", f"{player.name},{totals[0]},{totals[1]}"])
        player.carried = totals
