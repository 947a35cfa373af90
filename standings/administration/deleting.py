"""Deleting a league, with all that is in it."""

from django.db import connection

from games.models import Seat
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League
from spoofleague.leagues.text import name_key
from spoofleague.refusals import refuse


def delete_league(league: League, typed_name: str) -> None:
    with writing(league):
        if name_key(typed_name) != name_key(league.name):
            raise refuse("name", f"To delete the league, type its name: {league.name}")
        # The big tables first: Django would otherwise load their rows to follow the keys.
        Seat.objects.filter(game__league=league).delete()
        league.activity.all().delete()
        # The ORM takes several times as long. What still points at a game goes with the league.
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM games_game WHERE league_id = %s", [league.pk])
        League.objects.filter(pk=league.pk).delete()
