"""Which files in a folder are a site's backups, and in what order they were made.

A ledger has each backup's name, oldest first, and how many daily ones were made after it. It lies
among them, where no restore puts it back, and it holds no time that a clock could spoil.

`backups/` in the data folder is the site's own. Any other folder may hold anybody's files, and
there a site is known by its secret key.
"""

import hashlib
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from spoofleague.db import backup_file, disk

DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d(-\d+)?\.sqlite3")
BEFORE_UPGRADE = re.compile(r"before-\w+\.\d{4}_.+\.sqlite3")  # named for a migration
_MANUAL = re.compile(r"manual-[\d-]+\.sqlite3")


def own_folder() -> Path:
    return settings.DATA_DIR / "backups"


def file_in(folder: Path, secret_key: str = "") -> Path:
    if folder == own_folder():
        return folder / "order.json"
    site = hashlib.sha256((secret_key or settings.SECRET_KEY).encode()).hexdigest()[:12]
    return folder / f"spoofleague-{site}.json"


def read(folder: Path, secret_key: str = "") -> dict[str, int]:
    """The backups that are there. One that is not listed starts its count now, so it is kept."""
    secret_key = secret_key or settings.SECRET_KEY
    present = {path.name: path for path in _databases_in(folder)}
    listed = {
        name: later
        for name, later in _stored(file_in(folder, secret_key)).items()
        if name in present
    }
    unlisted = [path for name, path in present.items() if name not in listed]
    if folder != own_folder():
        unlisted = [path for path in unlisted if _site_of(path) == secret_key]
    return listed | {path.name: 0 for path in sorted(unlisted, key=_likely_age)}


def save(folder: Path, later_dailies: dict[str, int]) -> None:
    """Only if it has changed, or a synced folder would never rest."""
    if list(later_dailies.items()) != list(_stored(file_in(folder)).items()):
        disk.write_whole(file_in(folder), json.dumps(later_dailies, indent=2))


def another_sites(folder: Path) -> list[Path]:
    """Newest first. After a loss of the data folder, the lost site is such a site."""
    ours = read(folder)
    for path in _databases_in(folder):
        if path.name not in ours and (secret_key := _site_of(path)):
            return [folder / name for name in reversed(read(folder, secret_key))]
    return []


def _stored(ledger: Path) -> dict[str, int]:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        return {name: int(later) for name, later in json.loads(ledger.read_text()).items()}
    return {}


def _databases_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(filter(Path.is_file, folder.glob("*.sqlite3")))
    return []


def _site_of(path: Path) -> str:
    is_named_by_us = any(kind.fullmatch(path.name) for kind in (DAILY, BEFORE_UPGRADE, _MANUAL))
    return backup_file.key_in(path) if is_named_by_us else ""


def _likely_age(path: Path) -> tuple[bool, str, float]:
    """Oldest first. A date ahead is from a wrong clock, and copying a folder changes its times."""
    written = 0.0
    with suppress(OSError):  # it has just been dropped
        written = path.stat().st_mtime
    named = re.search(r"\d{4}-\d\d-\d\d", path.name)
    day = named[0] if named else str(datetime.fromtimestamp(written, UTC).date())
    return day <= str(datetime.now(UTC).date()), day, written
