"""What any member does: log, correct, void and settle games, and keep the tab."""

from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.model import choices, comparing
from tests.model.choices import GAME, PHONE, PLACE, RARELY, STAKES, one_of, pick
from tests.model.machine import SECOND, Machine, count, time_of
from tests.model.naive_rules import Game


def result_of(game):
    return {"players": sorted(game.players), "winner" if game.prize else "loser": game.decided}


def has_games(machine):
    return machine.league.games


class GameSteps(Machine):
    def take_time(self, game, said):
        at = self.league.moment_for(game)
        count("games at a taken instant", at != game.at)
        assert time_of(said) == at
        game.at = at

    def log(self, game, by="owner", phone_is_fast=0):
        body = result_of(game) | {"stake": game.stake, "amount": game.amount, "note": game.note}
        error = phone_is_fast * SECOND
        # A phone that is within a minute is right, and its request was slow.
        played_at = game.at + error if abs(phone_is_fast) > 60 else game.at
        body |= {"played_at": played_at.isoformat()}
        if phone_is_fast:
            body |= {"sent_at": (self.league.now + error).isoformat()}
        self.add(game, self.site.send("post", "games/", body, by), by)

    def add(self, game, said, by):
        game.id, game.phone = said["id"], by
        self.take_time(game, said)
        self.league.games.append(game)
        self.league.bring_back(game.players)
        self.league.keep_rules()
        count("late games", self.league.calendar.week_of(game.at) < self.league.running_week)

    @rule(
        games=st.lists(GAME, min_size=1, max_size=3),
        stakes=STAKES,
        by=PHONE,
        phone_is_fast=one_of(0, 0, -5, -60, 61, -7200),
    )
    def log_games(self, games, stakes, by, phone_is_fast):
        for game in games:
            self.log(replace(self.game(**game), **stakes), by, phone_is_fast)

    @precondition(has_games)
    @rule(place=PLACE, seat=PLACE, by=PHONE)
    def play_a_rematch(self, place, seat, by):
        """At the same table and typed time. If another loses it, that tends to make a tie."""
        game = pick(self.league.games, place)
        at = game.at.replace(microsecond=0)
        self.log(Game(game.players, pick(sorted(game.players), seat), at, game.prize), by)

    @precondition(has_games)
    @rule(
        place=PLACE,
        to=GAME,
        what=one_of("time", "result", "both", "neither"),
        stakes=choices.STAKES_CHANGE,
        still_paid=st.booleans(),
    )
    def correct_a_game(self, place, to, what, stakes, still_paid):
        game, to = pick(self.league.games, place), self.game(**to)
        if game.voided:
            self.void_or_restore(place)
            self.league.keep_rules()
        before = replace(game)
        body = {"revision": self.site.get(f"games/{game.id}/")["revision"], **stakes}
        vars(game).update(stakes)
        if what in ("time", "both"):
            game.at = to.at
            body |= {"played_at": to.at.isoformat()}
        if what in ("result", "both"):
            game.players, game.prize, game.decided = to.result
            body |= result_of(to)
        said = self.site.send("patch", f"games/{game.id}/", body | {"still_paid": still_paid})
        if game.at in (before.at, before.at.replace(microsecond=0)):
            game.at = before.at
        else:
            game.former_times += (before.at,)
            self.take_time(game, said)
        self.league.drop_idle_newcomers(before.players)
        if game.debt != before.debt:
            count("paid debts corrected", game.paid)
            game.paid = game.paid and still_paid and bool(game.debt)

    @precondition(has_games)
    @rule(place=PLACE)
    def void_or_restore(self, place):
        game = pick(self.league.games, place)
        if game.voided:
            self.site.send("post", f"games/{game.id}/restore/")
            self.league.take_back_details(game)
            self.league.restore(game)
        else:
            self.site.send("delete", f"games/{game.id}/")
            game.voided = True
            self.league.drop_idle_newcomers(game.players)
        count("games restored", not game.voided)

    # The race

    @rule(place=PLACE, the_heirs=st.booleans())
    def play_what_the_race_promises(self, place, the_heirs):
        league = self.league
        player = (the_heirs and league.heir()) or pick(league.players, place)
        race = comparing.race_of(self.site, player)
        games = race["wins_to_escape"] or race["losses_from_crown"]
        if not games or league.calendar.week_of(league.now + games * SECOND) != league.running_week:
            return
        table = race["table"] or frozenset(league.players)
        loser, promised = (race["loser"], race["passes_to"]) if race["heir"] else (player, player)
        heirs = []
        for _ in range(games):
            self.move_clock(league.now + SECOND)
            self.log(Game(table, loser, league.now))
            heir = self.site.get("crown/")["heir"]
            heirs.append(heir and heir["player"]["id"])
        assert heirs.pop() == promised
        assert all((heir == player) == race["heir"] for heir in heirs)
        count("promises played")
        count("promises played that pass the crown to a third player", loser != promised)

    # The tab

    @precondition(lambda self: any(game.debt for game in self.league.games))
    @rule(place=PLACE, paid=one_of(True, True, False))
    def mark_a_debt(self, place, paid):
        if debts := [game for game in self.league.games if game.debt]:
            game = pick(debts, place)
            refused = game.voided or not (self.league.keeps_tab and self.league.since_the_tab(game))
            path = f"tab/{game.id}/paid/"
            self.site.send("post" if paid else "delete", path, status=409 if refused else 200)
            game.paid = game.paid if refused else paid

    @precondition(lambda self: self.league.debts() or not self.league.keeps_tab)
    @rule(switch=RARELY, older_stakes=one_of(True, False))
    def clear_or_switch_the_tab(self, switch, older_stakes):
        league = self.league
        if switch or not league.keeps_tab:
            league.keeps_tab = not league.keeps_tab
            changes = {"keeps_tab": league.keeps_tab}
            if older_stakes:
                league.tab_starts_on = changes["tab_starts_on"] = None
            elif league.keeps_tab:
                league.tab_starts_on = league.calendar.day_of(league.now)
            self.site.send("patch", "", changes)
            return
        assert self.site.send("post", "tab/clear/") == {"cleared": len(league.debts())}
        # Voided ones too, so that restoring one brings back no old debt.
        for game in filter(league.since_the_tab, league.games):
            game.paid = bool(game.debt)
