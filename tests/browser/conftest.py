import pytest

from tests.chromium import wait_until_kept


@pytest.fixture
def page(phone, crew):
    """The log screen, on a phone that has been here before."""
    page = phone(crew, crew.member)
    page.goto(crew.page("log/"))
    wait_until_kept(page, crew.page(), crew.page("log/"), crew.page("table/"), "/version")
    return page
