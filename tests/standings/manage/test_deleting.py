import pytest
from django.db import connection

from standings.manage.merge.services import merge_players
from tests.crew import Crew
from tests.database import everything_stored


def test_deleting_a_league_needs_its_name_and_leaves_nothing_of_it(clock, db, settings):
    settings.RATE_LIMITS = False
    Crew("Others").play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    before = everything_stored()
    crew = Crew()
    for by in (crew.owner, crew.member):
        crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z", by=by)
    merge_players(crew.league, crew.id("Bo"), crew.id("Cy"))
    owner = crew.client_as(crew.owner)
    assert owner.post(crew.page("settings/delete/"), {"name": "A Shift"}).status_code == 400
    assert crew.api.delete(crew.route()).status_code == 400
    owner.post(crew.page("settings/delete/"), {"name": "B Shift"})
    assert everything_stored() == before


@pytest.mark.postgresql
def test_the_page_offers_the_export_first_and_says_what_keeps_a_copy(crew, owner):
    page = owner.get(crew.page("settings/delete/")).text
    assert page.index(crew.route("export.json")) < page.index("Delete it forever")
    kept = {"sqlite": "once 30 later daily backups", "postgresql": "makes no backups itself"}
    assert [vendor for vendor, words in kept.items() if words in page] == [connection.vendor]


def test_a_name_is_typed_with_whichever_apostrophe_the_keyboard_gives(db):
    crew = Crew("The King's Arms")
    assert crew.api.delete(crew.route("?name=The King’s Arms")).status_code == 204
