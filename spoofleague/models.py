from django.db import models


class Heartbeat(models.Model):
    """One row: when a task sent by beat last reached a worker."""

    at = models.DateTimeField()
