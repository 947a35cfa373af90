"""The data folder of a site on SQLite: stopped, filled, damaged, lost and restored."""

import re
import shlex
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.drill import eventually, require
from benchmarks.drills.faults import full_disk
from benchmarks.drills.visitor import Owner, found_league
from benchmarks.services import Service

DATABASE = "spoofleague.sqlite3"
GAMES = 60  # enough for several pages
EXPORT = services.ROOT / "tests/stored/1.0.0/export.json"
COMMANDS = (
    ["serve", "--port=0"],
    ["create_league", "Made up"],
    ["demo"],
    ["restore_league", str(EXPORT)],
    ["migrate"],
    ["backup"],
)


def try_the_data_folder(book: Book, every_command: bool) -> None:
    data = book.folder / "data"
    data.mkdir(parents=True)
    data.chmod(0o755)
    site = services.serve(book.folder, book.settings)
    site.popen_options["umask"] = 0o022
    with site:
        owner = Owner(site.port, found_league(site.port, players=["Ada", "Bo"]))
        owner.log(GAMES)
        eventually(lambda: list(data.glob("backups/daily-*")), "the daily backup")
        good = Path(book.run("backup").stdout.strip())
        _require_private(data)
        if psutil.LINUX:
            _fill_the_disk(site, owner)
        owner.log(10)
    _require_all_in_one_file(book, GAMES + 10)

    _lose_the_database(book, good, COMMANDS if every_command else COMMANDS[:1])
    restore = _damage_the_database(book, site, owner, good)
    restored = book.run(*shlex.split(restore))
    require(restored.returncode == 0, f"The restore failed: {restored.stderr}")
    site.stop_signal = signal.SIGHUP  # as when its terminal is closed
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, the site would ignore it too
    with site:
        eventually(lambda: owner.health().status == 200, "health after the restore")
        require(b"damaged" not in owner.page().body, "The notice outlived the restore.")
        owner.log()
    _require_all_in_one_file(book, GAMES + 1)
    print(
        "  Data folder: private, whole in one file after a stop, and plain about a full disk; "
        "damage and loss cost no backup, and the printed command restored the site.",
        flush=True,
    )


def _require_private(data: Path) -> None:
    files = [data / name for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", "secret_key")]
    for file in [*files, *data.glob("backups/*.sqlite3")]:
        require(not file.stat().st_mode & 0o077, f"Other users can read {file.name}.")


def _require_all_in_one_file(book: Book, games: int) -> None:
    alone = Book(book.folder / f"alone-{games}")
    (alone.folder / "data").mkdir(parents=True)
    shutil.copy(book.folder / "data" / DATABASE, alone.folder / "data")
    [(found,)] = alone.rows("SELECT count(*) FROM games_game")
    require(found == games, f"After a clean stop the file alone had {found} of {games} games.")


def _fill_the_disk(site: Service, owner: Owner) -> None:
    upload = {"file": "x" * 5_000_000}
    with full_disk(site):
        replies = {
            "a game": owner.log()[0],
            "the health check": owner.health(),
            "an upload": owner.api("POST", "imports/", upload),
            "an upload from the page": owner.page("POST", "import/", upload),
            **{name: owner.api("GET", name) for name in ("export.json", "export.xlsx")},
        }
        require(b"disk is full" in owner.page().body, "The home did not name the full disk.")
    for what, reply in replies.items():
        says_so = reply.status == 503 and b"disk is full" in reply.body
        require(says_so, f"On a full disk, {what} got {reply.status}: {reply.body[:200]!r}")
    eventually(lambda: owner.health().status == 200, "health once there is room")


def _lose_the_database(book: Book, good: Path, commands: tuple[list[str], ...]) -> None:
    def refuse(state: str) -> None:
        lost = Book(book.folder / state, book.settings)
        file = shutil.copytree(book.folder / "data", lost.folder / "data") / DATABASE
        file.unlink()
        if state == "empty":
            file.touch()
        for command in commands:
            ended = lost.run(*command)
            advises = good.name in ended.stderr and "afresh" in ended.stderr
            is_plain = ended.returncode == 1 and "Traceback" not in ended.stderr
            require(advises and is_plain, f"Database {state}: {command[0]} said {ended.stderr}")
        require(not file.exists() or not file.stat().st_size, "An empty site was made.")

    with ThreadPoolExecutor() as threads:
        list(threads.map(refuse, ["missing", "empty"]))


def _damage_the_database(book: Book, site: Service, owner: Owner, good: Path) -> str:
    """Returns the command that the site gives for restoring it."""
    data = book.folder / "data"
    _zero_three_pages_of_games(book)
    for daily in good.parent.glob("daily-*"):
        daily.unlink()  # so that one is due
    for day in range(1, 8):  # a week of them, damaged, as a release that checked none left them
        shutil.copy(data / DATABASE, good.with_name(f"daily-2025-01-0{day}.sqlite3"))
    for file in filter(Path.is_file, data.rglob("*")):
        file.chmod(0o644)
    before = sorted(good.parent.glob("*.sqlite3"))
    with site:
        eventually(lambda: b"damaged" in owner.health().body, "the health check to see damage")
        _require_private(data)
        health, games, backup = (
            owner.health(),
            owner.api("GET", "export.json"),
            book.run("backup"),
        )
        require(health.status == games.status == 503, "Damage did not give 503.")
        require(backup.returncode == 1, "`backup` succeeded on a damaged database.")
        home = owner.page()
        require(home.status == 200, f"The home gave {home.status}, which a phone would not show.")
        public = [reply.body.decode() for reply in (health, games, home)]
        require(str(data) not in "".join(public), "A reply gave the data folder's path.")
        for text in [*public, backup.stderr, site.output()]:
            require(f"restore_backup {good.name}" in text, f"No way to restore in: {text[-500:]}")
    require(sorted(good.parent.glob("*.sqlite3")) == before, "Damage changed the backups.")
    return re.findall("restore_backup .*", public[0])[0]


def _zero_three_pages_of_games(book: Book) -> None:
    [(size,)] = book.rows("PRAGMA page_size")
    [(root,)] = book.rows("SELECT rootpage FROM sqlite_master WHERE name = 'games_game'")
    file = book.folder / "data" / DATABASE
    content = bytearray(file.read_bytes())
    top = content[(root - 1) * size : root * size]
    require(top[0] == 5 and int.from_bytes(top[3:5]) >= 3, "The games fill too few pages.")
    for pointer in (12, 14, 16):  # sqlite.org/fileformat.html: the cells of an interior page
        cell = int.from_bytes(top[pointer : pointer + 2])
        leaf = int.from_bytes(top[cell : cell + 4])
        content[(leaf - 1) * size : leaf * size] = bytes(size)
    file.write_bytes(content)
