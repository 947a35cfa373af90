"""Which tests are worth running again on PostgreSQL.

`--list-for-postgresql=FILE` lists them during a run on SQLite, and `pytest @FILE` runs them.
They are those that commit, are marked `postgresql` or were skipped, and enough of the rest to
send every kind of SQL statement that any test sent. Browser tests are left out.
"""

import re
import zlib
from pathlib import Path

import pytest
from django.db import connection

# What differs between two statements of one kind: numbers, savepoints and the lengths of lists.
_DETAILS = re.compile(r"\d+|(, %s)+|(, \(%s(, %s)*\))+")


def pytest_addoption(parser):
    parser.addoption("--list-for-postgresql", type=Path, metavar="FILE")


def pytest_configure(config):
    if file := config.getoption("list_for_postgresql"):
        config.pluginmanager.register(Listing(file))


def kind_of(sql, values):
    """SQLite takes a NUL, a large number or a long text where PostgreSQL may not."""
    texts = [value for value in values if isinstance(value, str)]
    has_nul = any("\0" in text for text in texts)
    is_large = any(isinstance(value, int) and abs(value) >= 2**31 for value in values)
    length = max(map(len, texts), default=0).bit_length()
    return zlib.crc32(f"{_DETAILS.sub('', sql)} {has_nul} {is_large} {length}".encode())


def choose(kinds_sent, always):
    """The tests in `always`, and each other that sends something new, the most varied first."""
    chosen, covered = [], set()
    for test in sorted(kinds_sent, key=lambda t: (t not in always, -len(kinds_sent[t]), t)):
        if test in always or not covered.issuperset(kinds_sent[test]):
            chosen.append(test)
            covered.update(kinds_sent[test])
    return sorted(chosen)


def _commits(item):
    marker = item.get_closest_marker("django_db")
    return "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction"))


class Listing:
    """Workers put what each test sent in its report, and the main process reads the reports."""

    def __init__(self, file):
        self.file, self.kinds_sent, self.always = file, {}, set()

    @pytest.fixture(autouse=True)
    def _watch_statements(self, request):
        item, kinds = request.node, set()

        def watch(execute, sql, values, many, context):
            kinds.add(kind_of(sql, () if many or not values else values))
            return execute(sql, values, many, context)

        with connection.execute_wrapper(watch):
            yield
        always = bool(_commits(item) or item.get_closest_marker("postgresql"))
        item.user_properties += [("kinds", list(kinds)), ("always", always)]

    def pytest_runtest_logreport(self, report):
        if report.nodeid.startswith("tests/browser/"):
            return
        found = dict(report.user_properties)
        self.kinds_sent[report.nodeid] = found.get("kinds", [])
        if report.skipped or found.get("always"):
            self.always.add(report.nodeid)

    def pytest_terminal_summary(self, config):
        if not hasattr(config, "workerinput"):
            self.file.write_text("\n".join(choose(self.kinds_sent, self.always)))
