"""The `spoofleague` command: Django's management commands, with the settings chosen."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spoofleague.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would bury a bad setting in a traceback)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"Cannot use the data folder: {error}. "
            "Set SPOOFLEAGUE_DATA_DIR to a folder that you may write to."
        )
    execute_from_command_line(["spoofleague", *sys.argv[1:]])
