import msgspec
from django.db import models
from django.utils import timezone

from games.championships.draw import Draw
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.text import NAME_LENGTH


class Championship(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="championships")
    name = models.CharField(max_length=NAME_LENGTH)
    started_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    draw = models.JSONField()  # every round and result, which are always read together
    # These two repeat the draw, so that the hall and a player's page need not read it.
    champion = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    wooden_spoon = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def read_draw(self) -> Draw:
        return msgspec.convert(self.draw, Draw)

    def set_draw(self, draw: Draw) -> None:
        self.draw = msgspec.to_builtins(draw)
        self.champion_id, self.wooden_spoon_id = draw.champion, draw.wooden_spoon

    def save_draw(self, draw: Draw) -> None:
        self.set_draw(draw)
        self.save()
