from django.db import models
from django.db.models import F, Q

from spoofleague.leagues.text import NAME_LENGTH


class Season(models.Model):
    league = models.ForeignKey("leagues.League", models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    start = models.DateField()
    end = models.DateField()  # the last league day, included

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(start__lte=F("end")), name="season_runs_forward")
        ]
