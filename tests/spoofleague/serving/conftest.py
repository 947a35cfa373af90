import json
import os
import shutil
import subprocess
import sys

import pytest

from benchmarks import services
from benchmarks.book import Book, Crew


def run(folder, *arguments, settings=None):
    """Run `spoofleague ARGUMENTS` on the site in this folder."""
    return Book(folder, settings or {}).run(*arguments)


def serve(folder, settings=None, *arguments, name="serve"):
    """The site with no scheduler, and without the checks that would load every view twice."""
    arguments = ("--no-scheduler", "--skip-checks", *arguments)
    return services.serve(folder, settings, *arguments, name=name)


def wait_until_greeted(site):
    """`serve` has done its own part by then, though its web process is still loading."""
    services.wait_until(
        lambda: "Spoof League is at" in site.output() or site.process.poll() is not None,
        "the greeting",
    )
    assert site.process.poll() is None, site.output()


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
    run(folder, "migrate", "--skip-checks").check_returncode()
    return folder


@pytest.fixture
def folder(migrated, tmp_path):
    """A site's folder, with a database that is up to date."""
    shutil.copytree(migrated / "data", tmp_path / "data")
    return tmp_path


@pytest.fixture(scope="session")
def seeded_once(migrated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeded")
    shutil.copytree(migrated / "data", folder / "data")
    command = [sys.executable, "-m", "benchmarks.seeding", "1"]
    line = subprocess.check_output(command, env=services.environment(folder))
    return folder, Crew(**json.loads(line))


@pytest.fixture
def seeded(seeded_once, tmp_path):
    """A site's folder, and the one made-up league in it."""
    folder, crew = seeded_once
    shutil.copytree(folder / "data", tmp_path / "data")
    return tmp_path, crew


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
