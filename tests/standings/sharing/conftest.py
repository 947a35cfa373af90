from functools import cache, partial

import pytest
import typst

from standings.sharing import renderer


@pytest.fixture
def no_machine_fonts(monkeypatch):
    """Typst, started afresh on a machine that has no fonts of its own."""
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    monkeypatch.setattr(renderer, "_compiler", cache(renderer._compiler.__wrapped__))
    renderer.missing_characters.cache_clear()
    yield
    renderer.missing_characters.cache_clear()
