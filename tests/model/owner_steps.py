"""What an owner does to players, the whiteboard, the settings and the crown."""

from dataclasses import asdict, replace
from datetime import timedelta

from hypothesis.stateful import precondition, rule

from tests.model import choices, comparing
from tests.model.choices import PLACE, one_of, pick, sometimes
from tests.model.machine import Machine, count
from tests.model.naive_league import ALWAYS, NEVER
from tests.model.naive_rules import WEEK, WEEKDAYS


class OwnerSteps(Machine):
    # Players

    def send_after_a_preview(self, method, path, body):
        """The preview."""
        preview = self.site.send(method, f"{path}?dry_run=true", body)
        self.site.send(method, path, body)
        return preview

    @precondition(
        lambda self: sum(not p.goes_with_their_games for p in self.league.players.values()) > 2
    )
    @rule(place=PLACE)
    def merge_two_players(self, place):
        league = self.league
        pairs = [(one, other) for one in league.players for other in league.players if one != other]
        strangers = [pair for pair in pairs if not league.have_met(*pair)]
        player, into = pick(strangers or pairs, place)
        if strangers:
            self.merge(player, into)
        else:
            self.site.send("post", f"players/{player}/merge/", {"into": into}, status=409)

    def merge(self, player, into):
        league = self.league
        count("merges")
        count("merges of a king", player in league.crowns().values())
        before = league.crowns()
        preview = self.send_after_a_preview("post", f"players/{player}/merge/", {"into": into})
        league.merge(player, into)
        comparing.compare_preview(preview, before.items(), league)

    @rule(place=PLACE, change=one_of("guest", "guest", "regular", "regular", "never a guest"))
    def change_who_is_a_guest(self, place, change):
        league, before = self.league, self.league.crowns()
        guests = sorted(league.guests) if change != "guest" else []
        player = pick(guests or league.players, place)
        body = (
            {"never_a_guest": True} if change == "never a guest" else {"guest": change == "guest"}
        )
        preview = self.send_after_a_preview("patch", f"players/{player}/", body)
        if change == "guest":
            count("kings made guests", player in before.values())
            league.make_guest(player)
        elif change == "regular":
            count("guests made regulars", guests)
            league.make_regular(player)
        else:
            league.was_never_a_guest(player)
        comparing.compare_preview(preview, before.items(), league)

    @rule(place=PLACE, archived=one_of(True, False))
    def archive_a_player(self, place, archived):
        """It only hides them from the picker."""
        player_id, player = pick(self.league.players.items(), place)
        self.site.send("patch", f"players/{player_id}/", {"archived": archived})
        if archived != player.archived:
            player.archived, player.goes_with_their_games = archived, False

    @rule(place=PLACE, totals=choices.TOTALS, king=one_of("them", "them", "nobody", "as shown"))
    def copy_the_whiteboard(self, place, totals, king):
        league, page = self.league, self.site.open_whiteboard()
        assert page.offers_the_crown == league.whiteboard_offers_the_crown()
        player, week = pick(league.players, place), league.whiteboards_week()
        if f"wins-{player}" not in page.fields:
            assert league.players[player].archived
            return
        changes = {f"wins-{player}": totals[0], f"losses-{player}": totals[1]}
        copied = league.copied
        if page.offers_the_crown and king == "nobody":
            changes["king"], copied = "nobody", {}
        elif page.offers_the_crown and king == "them" and player not in league.guests:
            changes["king"], copied = player, {week: player}
        refused = copied.get(week) in league.guests_in(week)
        assert page.save(changes) != refused
        if not refused:
            league.players[player].carried, league.copied = totals, copied

    # Settings and namings

    @rule(place=PLACE)
    def change_the_crown_rule(self, place):
        others = sorted({"loss_rate", "over_par", "most_losses"} - {self.league.rule})
        self.league.rule = pick(others, place)
        self.site.send("patch", "", {"crown_rule": self.league.rule})

    @rule(change=choices.CALENDAR_CHANGE, crown_rule=sometimes(choices.RULE))
    def move_the_weeks(self, change, crown_rule):
        league = self.league
        calendar = replace(league.calendar, **change)
        league.rule = crown_rule or league.rule
        self.count_meetings_of_a_recut(calendar)
        before = league.crowns_by(calendar)
        body = asdict(calendar) | {"crown_rule": league.rule}
        preview = self.send_after_a_preview("patch", "", body)
        league.recut(calendar)
        comparing.compare_preview(preview, before, league)

    @rule(days=one_of(1, 2, 3, 4), crown_rule=choices.RULE)
    def start_the_running_week_earlier(self, days, crown_rule):
        """This is the re-cut that takes most from the last finished week."""
        weekday = (self.league.running_week - timedelta(days=days + 2)).weekday()
        self.move_the_weeks({"week_starts_on": WEEKDAYS[weekday]}, crown_rule)

    def count_meetings_of_a_recut(self, calendar):
        league = self.league
        if calendar == league.calendar:
            return
        count("re-cuts")
        count("re-cuts of the running week's naming", league.running_week in league.named)
        firsts = {player.regular_from for player in league.players.values()} - {ALWAYS, NEVER}
        count("re-cuts of a former guest's first week", firsts)
        old_rules = [week for week, kept in league.kept_rules.items() if kept != league.rule]
        named = [week for week in league.named if week < league.running_week]
        for what, weeks in [
            ("an old kept rule", old_rules),
            ("a naming", named),
            ("a copied king", league.copied),
        ]:
            count(f"re-cuts of {what}", weeks)
            middles = [league.calendar.start_of(week) + WEEK / 2 for week in weeks]
            now_running = calendar.week_of(league.now) in map(calendar.week_of, middles)
            count(f"re-cuts of {what} whose week is mostly running again", now_running)
        for what, weeks in [("rules", league.kept_rules), ("namings", named)]:
            landed = {league.new_week_for(week, calendar) for week in weeks}
            count(f"re-cuts that land two {what} on one week", len(landed) < len(weeks))

    @rule(place=PLACE, weeks_ago=one_of((1,), (1,), (0,), (2,), (1, 2)))
    def name_kings(self, place, weeks_ago):
        league = self.league
        for ago in weeks_ago:
            week, player = league.running_week - ago * WEEK, pick(league.players, place + ago)
            refused = player in league.guests_in(week)
            body = {"player": player, "reason": "On leave"}
            self.site.send("put", f"crowns/{week}/", body, status=400 if refused else 200)
            if not refused:
                league.named[week] = player

    @precondition(lambda self: self.league.named)
    @rule(place=PLACE)
    def withdraw_a_naming(self, place):
        week = pick(sorted(self.league.named), place)
        self.site.send("delete", f"crowns/{week}/")
        del self.league.named[week]
