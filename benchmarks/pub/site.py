"""The processes of a site under test, and what they use."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import services
from benchmarks.pub.league import League
from benchmarks.pub.phones import Phone


@dataclass
class Site:
    web: services.Service
    others: list[services.Service]
    web_processes: int = 1

    def add_leagues(self, count: int, members: int) -> list[League]:
        command = [sys.executable, "-m", "benchmarks.pub.building", str(count), str(members)]
        built = subprocess.check_output(command, **self.web.popen_options)
        return [League(**league) for league in json.loads(built)]

    def phone(self, league: League, cookie: str = "", tab: str = "") -> Phone:
        return Phone(self.web.port, league, cookie, tab)

    def cpu_seconds(self) -> float:
        """Children that have ended count too, as PostgreSQL's do."""
        seconds = 0.0
        for service in (self.web, *self.others):
            for process in service.family():
                with suppress(psutil.NoSuchProcess):
                    seconds += sum(process.cpu_times()[:4])
        return seconds

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.web.family()) / 1e6


@contextmanager
def running_site(folder: Path, larger: bool) -> Iterator[Site]:
    """Rate limits stay on, and every phone has the same address."""
    with ExitStack() as stack:
        start = stack.enter_context
        if larger:
            postgres, redis = start(services.postgres(folder)), start(services.redis(folder))
            settings = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url}
            web = start(services.serve(folder, settings, "--workers", "2", "--no-scheduler"))
            celery = [services.worker(folder, settings), services.beat(folder, settings)]
            yield Site(web, [postgres, redis, *map(start, celery)], web_processes=2)
        else:
            yield Site(start(services.serve(folder)), [])
