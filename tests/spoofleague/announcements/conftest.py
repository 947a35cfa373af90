from tests.spoofleague.announcements.receivers import loopback_allowed, network  # noqa: F401
