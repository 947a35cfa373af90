import pytest

from tests.browser.screens import visit


@pytest.fixture
def page(phone, crew):
    """The log screen."""
    page = phone(crew, crew.member)
    page.goto(crew.page("log/"))
    return page


@pytest.fixture
def kept_page(phone, crew):
    """The log screen, on a phone that can open the league's pages with no signal."""
    return visit(phone(crew, crew.member, worker=True), crew)
