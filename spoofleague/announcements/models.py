import base64
import secrets
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone

from spoofleague.announcements import addresses, events
from spoofleague.leagues.models import Key, League

URL_LENGTH = 1000
ENDPOINT_LENGTH = 2000
PUSH_KEY_LENGTH = 100


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Recipient(models.Model):
    """Somewhere that the outbox sends to."""

    failing = models.BooleanField(default=False)
    # Nothing is sent until then: a sender holds its lease, or the receiver asked for a pause.
    busy_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Queued(models.Model):
    """A row of the outbox."""

    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Webhook(Recipient):
    class Format(models.TextChoices):
        SLACK = "slack", "Slack"
        DISCORD = "discord", "Discord"
        JSON = "json", "JSON"

    league = models.ForeignKey(League, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=URL_LENGTH)
    format = models.CharField(max_length=7, choices=Format)
    # Needed for every signature, so it cannot be stored hashed.
    secret = models.CharField(max_length=64, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    # Off once the receiver has said that it is gone, until an owner sends a test.
    active = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    @property
    def hint(self) -> str:
        """Enough of the address to know it by, and too little to use from a screenshot."""
        url = addresses.parse(self.url)
        return f"{url.netloc}/…{url.request_uri[1:][-4:]}"


class Delivery(Queued):
    """One event on its way to one webhook."""

    class State(models.TextChoices):
        PENDING = "pending", "Waiting"
        DELIVERED = "delivered", "Delivered"
        FAILED = "failed", "Failed"
        SUPERSEDED = "superseded", "Overtaken"

    class Type(models.TextChoices):
        CORONATION = events.CORONATION, "Coronation"
        NEW_KING = events.NEW_KING, "New king"
        GAME = events.GAME, "Game"
        CHAMPION = events.CHAMPION, "Champion"
        WOODEN_SPOON = events.WOODEN_SPOON, "Wooden spoon"
        TEST = events.TEST, "Test"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    event_id = models.CharField(max_length=36)
    type = models.CharField(max_length=16, choices=Type)
    data = models.JSONField()

    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    status = models.PositiveSmallIntegerField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(state="pending"), name="outbox")]

    @property
    def payload(self) -> events.Payload:
        moment = self.created_at.isoformat()
        return {"id": self.event_id, "type": self.type, "timestamp": moment, "data": self.data}

    @property
    def next_attempt(self) -> datetime | None:
        if self.state != self.State.PENDING:
            return None
        return max(self.due_at, self.webhook.busy_until or self.due_at)


class Subscription(Recipient):
    """One browser's notices from one league. Each of its leagues has the same endpoint."""

    league = models.ForeignKey(League, models.CASCADE, related_name="subscriptions")
    key = models.ForeignKey(Key, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH)
    service = models.TextField()  # the endpoint's origin
    p256dh = models.CharField(max_length=PUSH_KEY_LENGTH)
    auth = models.CharField(max_length=PUSH_KEY_LENGTH)
    warned_at = models.DateTimeField(null=True)  # when it last heard that its member is the heir
    trouble = models.TextField(blank=True)  # why the last attempt failed, in our own words


class Notice(Queued):
    """News on its way to one subscription. It holds no names, and is deleted once it is done."""

    class Type(models.TextChoices):
        CORONATION = "crowned"
        NEW_KING = "changed"
        HEIR = "heir"
        CHAMPION = "won"
        WOODEN_SPOON = "spoon"
        SIGN_IN = "sign-in"

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="notices")
    type = models.CharField(max_length=7, choices=Type)
    week = models.DateField()
    player = models.BigIntegerField()
    championship = models.BigIntegerField(null=True)  # for a champion or a wooden spoon

    class Meta:
        indexes = [models.Index(fields=["due_at"], name="notices_due")]


class Watch(models.Model):
    """A league as the scheduler last saw it, from which it tells that there is a new heir."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    version = models.BigIntegerField(default=0)
    activity = models.BigIntegerField(default=0)  # the latest entry of its log
    week = models.DateField(null=True)
    heir = models.BigIntegerField(null=True)
