"""The scheduler inside the real `serve`."""

from contextlib import ExitStack

import pytest
from redis import Redis

from benchmarks import services
from benchmarks.book import Book
from spoofleague.celery import app
from tests.spoofleague.serving.conftest import run, started

LOSE_THE_BROKER = """
import contextlib, os, signal
from spoofleague.celery import app

app.send_task("standings.tasks.record_heartbeat")
connection = app.connection_for_read()
channel = connection.default_channel
assert channel.basic_get("celery")
channel.basic_consume("celery", False, print, "tag")
connection.channel().basic_consume("crowns", False, print, "other")
with contextlib.suppress(TimeoutError):
    connection.drain_events(timeout=0.01)
os.kill(int(os.environ["BROKER_PID"]), signal.SIGKILL)
connection.collect()
connection.close()
print("ready to reconnect")
"""


def test_every_task_in_the_timetable_exists():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= set(app.tasks)


@pytest.mark.parametrize("broker", ["memory", "redis"])
def test_serve_crowns_a_due_week_with_no_page_requested(folder, broker):
    book = Book(folder)
    *due, not_due = book.seed(3)
    book.make_due(due)
    with ExitStack() as running:
        settings = {}
        if broker == "redis":
            settings["CELERY_BROKER_URL"] = started(lambda: services.redis(folder), running).url
        site = services.serve(folder, settings)
        site.is_ready = lambda: True  # not even /healthz
        running.enter_context(site)
        services.wait_until(lambda: book.crowned(due) == 2, "the coronations")
        if broker == "redis":
            with Redis.from_url(settings["CELERY_BROKER_URL"]) as queues:
                assert queues.info("commandstats")["cmdstat_lpush"]["calls"] > 0
    assert book.wrongly_crowned(due) == []
    assert book.crowned([not_due]) == 0


def test_losing_redis_with_a_message_in_hand_does_not_crash_the_worker(tmp_path):
    """These are the steps that a worker takes before it connects again."""
    with ExitStack() as running:
        broker = started(lambda: services.redis(tmp_path), running)
        settings = {"CELERY_BROKER_URL": broker.url, "BROKER_PID": str(broker.process.pid)}
        result = run(tmp_path, "shell", "--no-imports", "-c", LOSE_THE_BROKER, settings=settings)
    assert (result.stdout, result.returncode) == ("ready to reconnect\n", 0), result.stderr
