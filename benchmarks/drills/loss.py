"""The data folder is lost, and the site is brought back from the backup folder alone."""

import re
import shlex
import shutil
from pathlib import Path

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.drill import eventually, require
from benchmarks.drills.visitor import Owner, found_league, visit
from benchmarks.services import Service

GAMES = 20


def lose_the_data_folder(book: Book) -> None:
    data, disk = book.folder / "data", book.folder / "other disk"
    disk.mkdir(parents=True)
    book = Book(book.folder, {**book.settings, "SPOOFLEAGUE_BACKUP_DIR": str(disk / "spoof")})
    site = services.serve(book.folder, book.settings)
    with site:
        owner = Owner(site.port, found_league(site.port, players=["Ada", "Bo"]))
        owner.log(GAMES)
        eventually(lambda: list(disk.glob("spoof/daily-*")), "the daily backup")
        backup = book.run("backup").stdout.strip()
        notices_key = owner.api("GET", "push/").json()
        owner.log()  # which no backup has
        lost_edition = _edition_shown(owner)
        shutil.rmtree(data)
        refusal = book.run("restore_backup", backup).stderr
        require("site is running" in refusal, f"A restore under the running site said: {refusal}")
        site.kill()
    shutil.rmtree(data)
    saved = _contents(disk)
    for path in disk.rglob("*"):
        require(not path.stat().st_mode & 0o077, f"Other users can read {path.name}.")

    refusal = book.run("serve", "--port=0").stderr
    advice = re.findall("restore_backup .*", refusal)
    require(advice, f"With the data folder gone, `serve` said: {refusal}")
    _start_an_empty_site(site, disk)
    require(_contents(disk) == saved, "The empty site changed the backup folder.")

    shutil.rmtree(data)
    restored = book.run(*shlex.split(advice[0]))
    require(restored.returncode == 0, f"The restore failed: {restored.stderr}")
    with site:
        require(owner.page().status == 200, "The phone is no longer signed in.")
        require(owner.api("GET", "push/").json() == notices_key, "The key for notices has changed.")
        games = len(owner.api("GET", "games/").json()["results"])
        require(games == GAMES, f"{games} of {GAMES} games came back.")
        require(owner.log()[0].status == 201, "No game could be logged.")
        require(_edition_shown(owner) != lost_edition, "A lost page would pass for current.")
        require(book.run("backup").returncode == 0, "The restored site could make no backup.")
        eventually(lambda: owner.health().status == 200, "health after the restore")
    print(
        "  Lost data folder: an empty site left the backups alone, and the printed command "
        f"brought back {games} games, the phone's sign-in, the token and the key for notices.",
        flush=True,
    )


def _start_an_empty_site(site: Service, disk: Path) -> None:
    """It can start only while the backups' disk is away, which then comes back."""

    def health() -> bytes:
        return visit(site.port, "GET", "/healthz/scheduler").body

    away = disk.rename(disk.with_name("unplugged"))
    with site:
        eventually(lambda: b"folder is not there" in health(), "health to miss the disk")
        require("No backups can be made" in site.output(), "`serve` did not miss the disk.")
    away.rename(disk)
    with site:
        eventually(lambda: b"another secret key" in health(), "health to see the old backups")
        refused = f"Could not write the backup. The backup folder {disk}/spoof holds"
        eventually(lambda: refused in site.output(), "the daily backup to be refused")


def _edition_shown(owner: Owner) -> bytes:
    [edition] = re.findall(b'data-edition="(.+?)"', owner.page().body)
    return edition


def _contents(disk: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in disk.rglob("*") if path.is_file()}
