import json
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from standings.exports.archive import services
from tests.crew import Crew
from tests.standings.exports.archive.conftest import exported

STRANGER = {"REMOTE_ADDR": "203.0.113.9"}


@pytest.fixture
def crew(transactional_db):
    """Committed, since a restore runs on a thread."""
    crew = Crew()
    for loser in ("Bo", "Bo", "Ash"):
        crew.play("Ash Bo Cy", loser, "2025-03-04T20:00Z")
    yield crew
    wait_for_restores()


@pytest.fixture
def archive(crew):
    return exported(crew)


@pytest.fixture
def held(crew, monkeypatch):
    """Restores stop before they count the standings, until this is set."""
    release, count = threading.Event(), services.rebuild_standings
    monkeypatch.setattr(services, "rebuild_standings", lambda to: release.wait(60) and count(to))
    yield release
    release.set()


def wait_for_restores():
    for thread in threading.enumerate():
        if thread.name == "restore":
            thread.join()


def file_of(content, name="export (1).json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return {"file": SimpleUploadedFile(name, content)}


class Browser(Client):
    """It has had a page with a form."""

    def __init__(self, **meta):
        super().__init__(enforce_csrf_checks=True, **meta)
        self.get("/signin/")

    def twin(self):
        """This browser, if it never gets its next reply."""
        twin = Browser(**self.defaults)
        twin.cookies.load({name: cookie.value for name, cookie in self.cookies.items()})
        return twin

    def submit(self, path, fields=None):
        token = {"csrfmiddlewaretoken": self.cookies["csrftoken"].value}
        return self.post(path, token | (fields or {}))

    def send(self, content):
        return self.submit("/restore/", file_of(content))

    def restore(self, content):
        """The page on which it all ends."""
        reply = self.send(content)
        wait_for_restores()
        return self.get(reply.url, follow=True) if reply.status_code == 302 else reply
