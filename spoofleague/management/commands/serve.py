import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from spoofleague.serving import address, supervisor, upgrade

BROKERS = ("memory://", "redis://", "rediss://", "redis+socket://")
MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Bring the database up to date, then run the web server and the scheduler."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets phones in (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="web processes (default: 1)"
        )
        parser.add_argument(
            "--no-scheduler",
            dest="scheduler",
            action="store_false",
            help="serve pages only, where Celery workers and beat run apart",
        )

    def handle(
        self, *args: Any, host: str, port: int, workers: int, scheduler: bool, **options: Any
    ) -> None:
        if os.name != "posix":
            raise CommandError("`serve` runs on Linux and macOS. On Windows, run it under WSL.")
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 0 to 65535, not {port}.")
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}, not {workers}.")
        if scheduler and not settings.CELERY_BROKER_URL.startswith(BROKERS):
            raise CommandError("CELERY_BROKER_URL must start with redis://, or be unset.")

        listener = address.listen(host, port)
        try:
            upgrade.bring_up_to_date(self.stdout.write)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the database was up to date.") from None
        bound_host, bound_port = listener.getsockname()[:2]
        os.environ["SPOOFLEAGUE_LISTEN_HOST"] = bound_host

        supervisor.hold_signals()
        self.stdout.write(address.greeting(bound_host, bound_port, self.stdout.encoding))
        self.stdout.flush()
        supervisor.take_over(listener, workers, scheduler)
