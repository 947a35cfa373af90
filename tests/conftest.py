from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.crew import Crew

pytest_plugins = ["tests.chromium"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def clock():
    """Wednesday 11 March 2026, noon UTC, and ticking. Ask for it before `crew`."""
    with time_machine.travel(datetime(2026, 3, 11, 12, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def crew(db):
    return Crew()


@pytest.fixture
def owner(crew):
    """A browser-like client, signed in as the owner."""
    return crew.client_as(crew.owner)


@pytest.fixture
def member(crew):
    return crew.client_as(crew.member)
