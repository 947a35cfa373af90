import threading
from contextlib import ExitStack

from redis import Redis

from benchmarks import services
from benchmarks.book import Book
from spoofleague.celery import app
from spoofleague.db.background import in_background
from standings import tasks
from tests.spoofleague.announcements.receivers import finish_background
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


def test_a_job_gets_no_more_threads_than_it_may_have_and_a_failure_frees_its_own(caplog):
    begun, release = [], threading.Event()

    def job(number):
        begun.append(number)
        release.wait(20)
        raise RuntimeError

    for number in range(3):
        in_background(job, number, at_most=2)
    release.set()
    finish_background()
    in_background(job, 3)
    finish_background()
    assert (sorted(begun), caplog.text.count("job failed.")) == ([0, 1, 3], 3)


def test_a_chore_that_fails_stops_no_other(monkeypatch, caplog):
    done = []
    monkeypatch.setattr(tasks, "CHORES", [lambda: 1 / 0, lambda: done.append("the next")])
    tasks.start_chores()
    finish_background()
    assert (done, "ZeroDivisionError" in caplog.text) == (["the next"], True)


def test_serve_crowns_a_due_week_through_redis_with_no_page_requested(folder):
    book = Book(folder)
    *due, not_due = book.seed(3)
    book.make_due(due)
    with ExitStack() as running:
        broker = started(lambda: services.redis(folder), running)
        site = services.serve(folder, {"CELERY_BROKER_URL": broker.url})
        site.is_ready = lambda: True  # not even /healthz
        running.enter_context(site)
        services.wait_until(lambda: book.crowned(due) == 2, "the coronations")
        with Redis.from_url(broker.url) as queues:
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
