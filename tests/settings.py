"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SPOOFLEAGUE_DATA_DIR"] = _data_dir = tempfile.mkdtemp(prefix="spoofleague-test-")
os.environ.pop("SPOOFLEAGUE_BACKUP_DIR", None)
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

from spoofleague.settings import *  # noqa: E402, F403
from spoofleague.settings import DATA_DIR, DATABASES  # noqa: E402

# Find a static file when it is asked for. Otherwise each new test client lists them all.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
