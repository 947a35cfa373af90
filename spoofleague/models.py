from django.db import models


class Heartbeat(models.Model):
    """One row: when a task sent by beat last reached a worker."""

    at = models.DateTimeField()
    backup_failed = models.BooleanField(default=False)  # the last try at the daily one
