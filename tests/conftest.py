import gc
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.crew import Crew

pytest_plugins = ["tests.chromium", "tests.webkit"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that pytest-django lets at the database. Only they depend on which it is."""
    for item in items:
        asked = {"db", "transactional_db", "live_server"}.intersection(item.fixturenames)
        if asked or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    """The collector would spend a tenth of the run going through the imported modules."""
    gc.freeze()
    gc.set_threshold(20_000)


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
