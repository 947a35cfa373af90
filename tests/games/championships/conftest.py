import pytest

from tests.crew import Crew
from tests.games.championships.nights import TWELVE, Night


@pytest.fixture
def crew(db, settings):
    settings.RATE_LIMITS = False  # whose counts are stored
    return Crew(players=[*TWELVE, "Max"])


@pytest.fixture
def night(crew):
    """Two tables of six, from which three each go to the final. Max is not in it."""
    return Night(crew, TWELVE)
