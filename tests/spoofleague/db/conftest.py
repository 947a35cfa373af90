import sqlite3
from contextlib import closing

import pytest
from django.db import connection, connections


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    """A small database in WAL mode that stands in for the site's."""
    settings.DATA_DIR = tmp_path
    path = tmp_path / "what's #1?.sqlite3"
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    monkeypatch.setattr(connections["default"], "vendor", "sqlite")
    with closing(sqlite3.connect(path, check_same_thread=False)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE entry (amount); INSERT INTO entry VALUES (0)"
        )
        yield database
