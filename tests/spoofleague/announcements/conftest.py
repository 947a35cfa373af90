from tests.spoofleague.announcements.receivers import (  # noqa: F401
    certificate,
    certificate_folder,
    loopback_allowed,
    network,
)
