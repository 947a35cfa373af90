"""A league of made-up players, and the four kinds of visitor that every route is tried with."""

from datetime import datetime

from django.test import Client
from rest_framework.test import APIClient

from games.book.drafts import GameDraft
from games.book.services import record_game
from spoofleague.leagues import access, keys
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import create_league
from standings.join.services import join_league

PLAYERS = ["Ash", "Bo", "Cy", "Di", "Eve", "Flo"]


def _ids(roster, names):
    return [roster.named(name).pk for name in (names.split() if isinstance(names, str) else names)]


class Crew:
    """`crew.play("Ash Bo Cy", loser="Bo")`, `crew.api.get(crew.route("crown/"))`."""

    def __init__(self, name="B Shift", players=PLAYERS, **settings):
        self.owner = create_league(name, players, **settings)
        self.slug = self.owner.league.slug
        self.member = join_league(self.owner.league)
        self.api = self.api_as(self.owner)

    @property
    def league(self):
        """Read afresh, with nothing settled on the way."""
        return League.objects.get(slug=self.slug)

    def id(self, name):
        return self.ids([name])[0]

    def ids(self, names):
        return _ids(roster_of(self.league), names)

    def play(self, names, loser=None, at=None, winner=None, by=None, **fields):
        league = self.league
        roster = roster_of(league)
        draft = GameDraft(
            players=_ids(roster, names),
            loser=loser and roster.named(loser).pk,
            winner=winner and roster.named(winner).pk,
            played_at=datetime.fromisoformat(at) if isinstance(at, str) else at,
            **fields,
        )
        return record_game(league, draft, by or self.owner)[0]

    def page(self, path=""):
        return f"/l/{self.slug}/{path}"

    def route(self, path=""):
        return f"/api/v1/leagues/{self.slug}/{path}"

    def api_as(self, member):
        return APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.make_token(member, 'test')[1]}")

    def cookie_for(self, member):
        return access.COOKIE_PREFIX + member.league.slug, keys.make_device_key(member)

    def client_as(self, member, **options):
        client = Client(**options)
        name, secret = self.cookie_for(member)
        client.cookies[name] = secret
        return client

    def get(self, path, **query):
        reply = self.api.get(self.route(path), query)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def records(self, **query):
        """{name: (played, losses)}, in the table's order."""
        rows = self.get("standings/", **query)["rows"]
        return {row["player"]["name"]: (row["played"], row["losses"]) for row in rows}

    def kings(self):
        """{first day of the week: name}, newest first."""
        return {c["week"]: c["player"]["name"] for c in self.get("crowns/")["results"]}
