"""Template filters for refereed games."""

from django import template

from games.drafts import replay_game
from games.models import Game
from games.play.story import Heat, heats_of
from spoofleague.leagues.roster import Roster

register = template.Library()


@register.filter
def heats(game: Game, roster: Roster) -> list[Heat]:
    return heats_of(replay_game(game, roster))
