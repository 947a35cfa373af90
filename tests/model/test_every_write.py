"""Any run of writes, with a moving clock, leaves the site agreeing with a naive league."""

import os

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import initialize, run_state_machine_as_test

from tests.model import choices
from tests.model.import_steps import ImportSteps
from tests.model.machine import reached
from tests.model.newcomer_steps import NewcomerSteps


class EveryWrite(ImportSteps, NewcomerSteps):
    @initialize(now=choices.START, calendar=choices.CALENDAR, rule=choices.RULE, past=choices.PAST)
    def start_a_league(self, now, calendar, rule, past):
        self.create_league(now, calendar, rule)
        if past["copied_king"] is not None:
            self.copy_the_whiteboard(past["copied_king"], (2, 1), "them")
        for game in past["games"]:
            self.log(self.game(**game))
        if past["sheet"]:
            self.import_a_sheet(past["sheet"], from_the_book=None, grows=None, has_times=True)
        if past["former_guest"] is not None:
            self.change_who_is_a_guest(past["former_guest"], "guest")
            self.change_who_is_a_guest(0, "regular")
        self.change_the_crown_rule(past["next_rule"])
        if past["named_king"] is not None:
            self.name_kings(past["named_king"], weeks_ago=[1])


@pytest.mark.postgresql
def test_the_site_agrees_with_a_naive_league_after_every_write(db):
    """After its first ten leagues Hypothesis mostly varies those, so a long run is many short."""
    runs = int(os.environ.get("MODEL_RUNS", "0"))
    each_run = settings(
        max_examples=10 if runs else 8,
        stateful_step_count=30 if runs else 20,
        derandomize=not runs,
        phases=[Phase.generate],  # shrinking takes five minutes, and then gives up
        report_multiple_bugs=False,
    )
    for _ in range(runs or 1):
        run_state_machine_as_test(EveryWrite, settings=each_run)
    for meeting, times in sorted(reached.items()):
        print(f"{times:6} {meeting}")
