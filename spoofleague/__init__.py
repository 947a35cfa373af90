"""The site: settings, the command line, leagues and announcements."""

from spoofleague import compat  # noqa: F401 (keeps released import paths working)
