from datetime import datetime

from django.db import models
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from spoofleague.leagues.clock import CLOCK_SLACK
from spoofleague.leagues.keys import LINK_LIFE
from spoofleague.leagues.models import League, Member, Player


class _Requests(models.QuerySet["SignInRequest"]):
    def waiting(self) -> "_Requests":
        """Unanswered, in time, through today's invitation, and for a name that is still taken."""
        now = timezone.now()
        return self.filter(
            Exists(Member.objects.filter(player=OuterRef("player"), active=True)),
            answer="",
            asked_at__range=(now - LINK_LIFE, now + CLOCK_SLACK),
            invite_code=F("league__invite_code"),
        )


class SignInRequest(models.Model):
    """A browser says that it is a player whose name is taken. The row opens nothing."""

    class Answer(models.TextChoices):
        APPROVED = "approved"
        REFUSED = "refused"

    league = models.ForeignKey(League, models.CASCADE, related_name="sign_in_requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    invite_code = models.CharField(max_length=32)
    receipt = models.CharField(max_length=64)  # knows the browser: see `leagues.receipts`
    code = models.CharField(max_length=4)  # what that browser shows
    device = models.CharField(max_length=16, blank=True)  # such as "iPhone"
    asked_at = models.DateTimeField(default=timezone.now)
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    objects = _Requests.as_manager()

    @property
    def lapses_at(self) -> datetime:
        return self.asked_at + LINK_LIFE

    def is_for(self, member: Member) -> bool:
        """Whether they may see it and answer it."""
        return member.is_owner or member.player_id == self.player_id
