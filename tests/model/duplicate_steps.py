"""Logging a game twice, and settling possible duplicates one by one or many at a time."""

from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.model.choices import GAME, PLACE, RARELY, STAKES, one_of, pick
from tests.model.comparing import possible_duplicates
from tests.model.game_steps import GameSteps
from tests.model.machine import SECOND, count


class DuplicateSteps(GameSteps):
    @rule(
        games=st.lists(GAME, min_size=1, max_size=2),
        first=STAKES,
        second=STAKES,
        paid=st.booleans(),
        then=one_of("leave it", "settle one", "settle many"),
    )
    def log_on_two_phones(self, games, first, second, paid, then):
        for game in [self.game(**game) for game in games]:
            self.log(replace(game, at=game.at - 20 * SECOND, **first), "owner")
            self.log(replace(game, **second), "member")
        if paid:
            self.mark_a_debt(-1, paid=True)
        if then == "settle one":
            self.settle_a_possible_duplicate(0, is_rematch=False)
        elif then == "settle many":
            self.settle_many(but_one=False, are_rematches=False)

    @precondition(lambda self: self.league.pairs)
    @rule(place=PLACE, is_rematch=RARELY)
    def settle_a_possible_duplicate(self, place, is_rematch):
        if pairs := possible_duplicates(self.site, self.league):
            copy = pick(pairs, place)
            if is_rematch:
                assert not self.site.send("post", f"games/{copy.id}/confirm/")["possible_duplicate"]
                copy.is_rematch = True
            else:
                self.move_clock(self.league.now + SECOND)
                assert self.site.send("post", f"games/{copy.id}/void-copy/")["id"] == pairs[copy].id
                self.count_once(copy, pairs[copy])

    @precondition(lambda self: self.league.pairs)
    @rule(but_one=st.booleans(), are_rematches=RARELY)
    def settle_many(self, but_one, are_rematches):
        pairs = possible_duplicates(self.site, self.league)
        if ticked := list(pairs)[but_one:]:
            self.settle_on_the_page(pairs, ticked, "both" if are_rematches else "once")

    def settle_on_the_page(self, pairs, ticked, answer):
        self.move_clock(self.league.now + SECOND)
        self.site.settle([copy.id for copy in ticked], answer)
        count("settlings of several on the page", len(ticked) > 1)
        for copy in ticked:
            if answer == "both":
                copy.is_rematch = True
            else:
                stays = pairs[copy]
                while stays.counted_as:
                    stays = stays.counted_as
                self.count_once(copy, stays)
        assert possible_duplicates(self.site, self.league).keys() == pairs.keys() - set(ticked)

    def count_once(self, copy, stays):
        count("copies voided")
        count("copies voided that had a debt", copy.debt)
        count("copies voided that were imported", copy.import_id)
        self.league.count_once(copy, stays)
