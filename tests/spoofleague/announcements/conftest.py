from tests.spoofleague.announcements.receivers import (  # noqa: F401
    certificate,
    certificate_folder,
    loopback_allowed,
    network,
    no_sender_outlives_or_fails_in_its_test,
)
