import json

import pytest
import time_machine

from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.exports.archive.writer import export_league
from tests.crew import Crew
from tests.stored.league import LAST_DAY, full_league


@pytest.fixture
def crew(db):
    crew = full_league()
    with time_machine.travel(LAST_DAY):
        yield crew


def exported(crew):
    return json.loads(b"".join(export_league(crew.owner)))


def crew_of(league):
    crew = Crew.__new__(Crew)
    crew.slug, crew.owner = league.slug, league.members.get(is_owner=True)
    crew.api = crew.api_as(crew.owner)
    return crew


def restored(archive):
    return crew_of(restore_league(open_archive(json.dumps(archive).encode())).league)
