"""How far the machine's clock is believed. docs/hosting.md says what a wrong one does."""

from datetime import UTC, datetime, timedelta

# Clocks that are this close agree. A stored time that is further ahead came from a wrong clock.
CLOCK_SLACK = timedelta(minutes=10)
# A phone's clock that seems this close is right: its request took time to arrive.
TRAVEL_TIME = timedelta(minutes=1)
# A clock that shows less has lost the time, and is no reason to take a crown back.
SURELY_PAST = datetime(2025, 1, 1, tzinfo=UTC)
