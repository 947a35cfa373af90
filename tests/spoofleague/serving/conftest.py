import os
import shutil
import subprocess

import pytest

from benchmarks import services


def run(folder, *arguments, settings=None):
    """Run `spoofleague ARGUMENTS` on the site in this folder."""
    return subprocess.run(
        [*services.SPOOFLEAGUE, *arguments],
        env=services.environment(folder, settings),
        capture_output=True,
        text=True,
        timeout=120,
    )


def started(service, stack):
    """Enter a service, skipping the test (but never in CI) where its program is missing."""
    try:
        return stack.enter_context(service())
    except services.NotInstalled as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    run(folder, "migrate").check_returncode()
    return folder


@pytest.fixture
def folder(migrated, tmp_path):
    """A site's folder, with a database that is up to date."""
    shutil.copytree(migrated / "data", tmp_path / "data")
    return tmp_path


def children(site, role):
    name = f"spoofleague.serving.{role}"
    return [
        child for child in site.family() if services.is_alive(child) and name in child.cmdline()
    ]


def dark_modules(greeting):
    """Read the drawing back: each character is two modules, and ink is a light one."""
    rows = []
    for line in greeting.splitlines():
        if "█" in line:
            rows += [[mark not in ink for mark in line[2:-2]] for ink in ("█▀", "█▄")]
    return rows[2 : 2 + len(rows[0])]
