import os
import signal
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from spoofleague.db import backups
from spoofleague.serving import address, funnel, installation, supervisor, upgrade
from spoofleague.web import restart_hints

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
        parser.add_argument("--port", type=int, help="default: $PORT, or else 8000")
        public = parser.add_mutually_exclusive_group()
        public.add_argument(
            "--funnel",
            action="store_true",
            help="serve at this machine's public Tailscale address, which any phone can open",
        )
        public.add_argument("--url", help="the public address, the same as SPOOFLEAGUE_URL")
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
        self, *args: Any, host: str, port: int | None, workers: int, scheduler: bool, **options: Any
    ) -> None:
        shared = options.get("funnel", False)
        port = _port_from_environment() if port is None else port
        _check_options(host, port, workers, scheduler, shared)
        try:
            public_url = funnel.public_address() if shared else _public_url(options.get("url"))
            listener = address.listen(host, port)
            host, port = listener.getsockname()[:2]
            if shared:
                for ending in (signal.SIGTERM, signal.SIGHUP):  # these too must close the funnel
                    signal.signal(ending, signal.default_int_handler)
                funnel.check(public_url, port, self._say)
        except funnel.NotShared as error:
            instead = f"For phones on this network only, run: {restart_hints.for_this_network()}"
            raise CommandError(f"{error}\n\n{instead}") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped before the site was open.") from None
        try:
            upgrade.bring_up_to_date(self._say)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the database was up to date.") from None

        _hand_to_children(host, port, public_url, shared)
        greeting = address.greeting(host, port, self.stdout.encoding, public_url, shared)
        more = self.more_to_say(public_url or address.local_url(host, port))
        supervisor.hold_signals()
        self._say(greeting + more)
        sqlite_file = str(backups.database_file()) if connection.vendor == "sqlite" else ""
        supervisor.take_over(listener, sqlite_file, workers, scheduler, shared)

    def more_to_say(self, site: str) -> str:
        """For a command that builds on this one. The database is up to date by now."""
        return ""

    def _say(self, text: str) -> None:
        self.stdout.write(f"{text}\n")
        self.stdout.flush()


def _port_from_environment() -> int:
    if not settings.PORT.isdecimal() or int(settings.PORT) > 65535:
        raise CommandError(f"PORT must be a number from 0 to 65535, not {settings.PORT!r}.")
    return int(settings.PORT)


def _check_options(host: str, port: int, workers: int, scheduler: bool, shared: bool) -> None:
    if os.name != "posix":
        raise CommandError("`serve` runs on Linux and macOS. On Windows, run it under WSL.")
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}, not {workers}.")
    if scheduler and not settings.CELERY_BROKER_URL.startswith(BROKERS):
        raise CommandError("CELERY_BROKER_URL must start with redis://, or be unset.")
    if shared and host not in ("127.0.0.1", "localhost", "0.0.0.0"):
        raise CommandError("The funnel leads to 127.0.0.1, so leave out --host.")


def _public_url(option: str | None) -> str:
    try:
        return installation.public_url(option) if option else settings.PUBLIC_URL
    except ValueError as error:
        raise CommandError(f"--url {error}") from None


def _hand_to_children(host: str, port: int, public_url: str, shared: bool) -> None:
    """They read their settings afresh, from the environment."""
    os.environ.update(SPOOFLEAGUE_LISTEN_HOST=host, PORT=str(port), SPOOFLEAGUE_URL=public_url)
    if shared:
        proxies = [*map(str, settings.TRUSTED_PROXIES), "127.0.0.1"]
        os.environ["SPOOFLEAGUE_TRUSTED_PROXY"] = ",".join(proxies)
