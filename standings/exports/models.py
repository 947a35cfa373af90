from datetime import timedelta

from django.db import models
from django.utils import timezone

from spoofleague.leagues.models import League

LONGEST_SILENCE = timedelta(seconds=60)  # twice as long as a write waits for SQLite's lock


class Restore(models.Model):
    """An uploaded `export.json`, from when it is accepted until its sender is in its league."""

    slug = models.SlugField(unique=True)  # of the league that it makes
    # Digests of the browser's CSRF cookie and of the file. A script has no browser.
    browser = models.CharField(max_length=64, null=True)  # noqa: DJ001
    file = models.CharField(max_length=64)
    rows = models.IntegerField()
    stored = models.IntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)  # often, for as long as it runs
    trouble = models.TextField(blank=True)  # why it failed
    claimed_at = models.DateTimeField(null=True)  # when the browser was signed in

    class Meta:
        constraints = [models.UniqueConstraint("browser", "file", name="one_restore_a_file")]

    @property
    def league(self) -> League | None:
        """None until it is whole, and once it has been deleted."""
        return League.objects.filter(slug=self.slug).first()

    @property
    def has_ended(self) -> bool:
        """Well or badly. One that is silent has died with its process."""
        is_silent = self.touched_at < timezone.now() - LONGEST_SILENCE
        return bool(self.trouble or self.claimed_at or is_silent)

    @property
    def percent(self) -> int:
        return 100 * self.stored // self.rows if self.rows else 100
