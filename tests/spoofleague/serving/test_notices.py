"""Notices from the real `serve`, and from a Celery worker beside a site that has no broker."""

from contextlib import ExitStack

import pytest
import urllib3

from benchmarks import services
from benchmarks.book import Book
from tests.spoofleague.announcements.browsers import Browser, verified_claims
from tests.spoofleague.announcements.receivers import Receiver, stall
from tests.spoofleague.serving.conftest import started


@pytest.mark.parametrize("way", ["embedded", "celery"])
def test_a_coronation_reaches_a_phone_while_its_webhook_hangs(folder, way):
    with ExitStack() as running:
        webhook, service = Receiver([stall]), Receiver([])
        for receiver in (webhook, service):
            running.callback(receiver.stop)
        book, settings = Book(folder), {"SPOOFLEAGUE_PRIVATE_WEBHOOKS": "true"}
        [crew] = book.seed(1, webhook.url)
        arguments = []
        if way == "celery":
            arguments.append("--no-scheduler")
            broker = {"CELERY_BROKER_URL": started(lambda: services.redis(folder), running).url}
            for process in (services.worker, services.beat):
                running.enter_context(process(folder, settings | broker))
        site = running.enter_context(services.serve(folder, settings, *arguments))

        phone, route = Browser(service), f"{site.url}/api/v1/leagues/{crew.slug}/push/"
        headers = {"Authorization": f"Bearer {crew.token}"}
        key = urllib3.request("GET", route, headers=headers).json()["public_key"]
        assert (
            urllib3.request("POST", route, headers=headers, json=phone.subscription).status == 201
        )
        book.make_due([crew])
        services.wait_until(lambda: webhook.received and service.received, "both requests")

        assert book.rows("SELECT attempts FROM announcements_delivery") == [(0,)]
        assert phone.notices[0]["title"] == "👑 Ada is the Spoof King"
        assert verified_claims(service.received[0].headers["Authorization"], key)
