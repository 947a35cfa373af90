import pytest

from tests.chromium import NARROW, faults_of
from tests.furnishing import addresses, furnish

pytestmark = pytest.mark.browser


def test_every_page_is_usable_by_everybody_even_with_the_longest_names(phone, settings):
    settings.PRIVATE_WEBHOOKS = True
    crew, ids = furnish(lambda word: word.ljust(40, "W"))
    owner = crew.client_as(crew.owner)
    paths = [a.filled(ids) for a in addresses() if not a.pattern.startswith("api/")]
    seen = {owner.get(path).getvalue().partition(b"<main>")[2]: path for path in paths}
    pages = [path for main, path in seen.items() if main]  # many addresses give the same refusal
    pages += [f"/join/{ids['join']}/", "/nowhere/", crew.page("table/?period=all")]
    assert len(pages) > 35

    member, stranger, faults = phone(crew), phone(), {}
    for path in pages:
        visitor = stranger if "/join/" in path else member
        visitor.set_viewport_size(NARROW)
        visitor.goto(path)
        visitor.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true; })")
        faults[path] = faults_of(visitor)
    assert {path: found for path, found in faults.items() if found} == {}
