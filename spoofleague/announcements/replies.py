"""What a receiver's reply means, and when to try again."""

import contextlib
import json
import math
import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from spoofleague.announcements.transport import Reply

FIRST_WAIT = timedelta(seconds=15)
LONGEST_WAIT = timedelta(hours=6)
LONGEST_PAUSE = timedelta(days=1)
MOST_ATTEMPTS = 20

# Besides 410, the statuses after which each service says not to use a webhook again.
# A 403 is not one of them, since it may come from a firewall on the way.
GONE = {"slack": {404}, "discord": {401, 404}, "push": {404}}
_DISCORD_ERRORS = {
    10015: "The webhook was removed in Discord",
    50027: "Discord no longer accepts this address",
    220001: (
        "This is a forum channel, where Discord takes messages only in a post. "
        "Use a text channel's webhook, "
        "or add this one again with ?thread_id= and a post's ID after its address"
    ),
}
SLACK_ERRORS = {
    b"action_prohibited": "A Slack admin has blocked this webhook",
    b"channel_is_archived": "The Slack channel is archived",
    b"channel_not_found": "The Slack channel no longer exists",
    b"invalid_token": "Slack no longer accepts this address",
    b"no_active_hooks": "The webhook is switched off in Slack",
    b"no_service": "The webhook was removed in Slack",
    b"no_service_id": "Slack does not know this address",
    b"no_team": "Slack does not know this workspace",
    b"posting_to_general_channel_denied": "The webhook may not post in that Slack channel",
    b"team_disabled": "The Slack workspace is closed",
}


class Verdict(Enum):
    DELIVERED = auto()
    TRY_AGAIN = auto()
    REJECTED = auto()
    """This message will never be taken, but the next may be."""
    GONE = auto()
    """No message will be taken."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    note: str = ""
    """Always our own words: a receiver's may repeat the webhook's address."""
    status: int | None = None
    pause: timedelta = timedelta(0)
    """How long the receiver wants to be left alone."""

    def is_final(self, attempts: int) -> bool:
        return self.verdict != Verdict.TRY_AGAIN or attempts >= MOST_ATTEMPTS


def judge(format: str, reply: Reply, now: datetime) -> Outcome:
    status = reply.status

    def outcome(verdict: Verdict, why: str, pause: timedelta = timedelta(0)) -> Outcome:
        return Outcome(verdict, f"{why} (HTTP {status}).", status, pause)

    if 200 <= status < 300:
        return Outcome(Verdict.DELIVERED, status=status)
    if 300 <= status < 400:
        return outcome(Verdict.TRY_AGAIN, "The receiver redirects, and redirects are not followed")
    if status == 429:
        pause = _asked_pause(reply, now) or FIRST_WAIT
        return outcome(Verdict.TRY_AGAIN, "The receiver asked us to slow down", pause)
    if status < 500 and (why := _why_gone(format, reply)):
        return outcome(Verdict.GONE, why)
    if status == 410 or status in GONE.get(format, ()):
        return outcome(Verdict.GONE, "The receiver says that this webhook is gone")
    if status == 400 and format != "json":
        return outcome(Verdict.REJECTED, "The receiver would not take the message")
    pause = _asked_pause(reply, now)
    if status == 403:
        return outcome(Verdict.TRY_AGAIN, "The receiver or its firewall refused us", pause)
    return outcome(Verdict.TRY_AGAIN, "The receiver had an error", pause)


def back_off(attempts: int) -> timedelta:
    """The wait after so many failures, with a little jitter to spread a Monday's retries."""
    return min(FIRST_WAIT * 2 ** (attempts - 1), LONGEST_WAIT) * random.uniform(1, 1.1)


def _why_gone(format: str, reply: Reply) -> str | None:
    """The reason, if the reply names one of its service's errors that no retry will cure."""
    if format == "slack":
        return SLACK_ERRORS.get(reply.body.strip())
    if format == "discord":
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            return _DISCORD_ERRORS[json.loads(reply.body)["code"]]
    return None


def _asked_pause(reply: Reply, now: datetime) -> timedelta:
    """Retry-After is seconds or a date. Discord also puts seconds in the body.

    The header comes first: through a relay to Discord's old version, the body has milliseconds.
    """
    asked = []
    with contextlib.suppress(ValueError):
        asked.append(float(reply.retry_after))
    with contextlib.suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(reply.retry_after)
        asked.append((moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds())
    with contextlib.suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
        asked.append(float(json.loads(reply.body)["retry_after"]))
    seconds = next((wait for wait in asked if 0 < wait < math.inf), 0)
    return timedelta(seconds=min(seconds, LONGEST_PAUSE.total_seconds()))
