"""A league with something on every page, and the address of each page and route in it."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from games.book.corrections import correct_game, void_game
from games.models import Game
from spoofleague.leagues import keys
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.services import add_shared_device
from standings.crowns.overrides import name_king
from standings.join.back_in.services import ask_to_sign_in
from standings.join.services import claim_name
from tests.crew import Crew
from tests.games.championships.nights import Night


@dataclass(frozen=True)
class Address:
    name: str
    pattern: str
    view: object

    def filled(self, ids):
        return "/" + re.sub(
            r"<\w+:(\w+)>", lambda part: str(self.value(ids, part[1])), self.pattern
        )

    def value(self, ids, name):
        if self.name in ("import", "import_skipped") and name == "import_id":
            return ids["previewed_import"]
        return ids[self.pattern.partition("/")[0]] if name == "code" else ids[name]


def addresses(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from addresses(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield Address(entry.name, prefix + str(entry.pattern), entry.callback)


def methods_of(address):
    view = getattr(address.view, "cls", None)
    methods = ["GET", "POST", "PUT", "PATCH", "DELETE"]
    return [m for m in methods if hasattr(view, m.lower())] if view else ["GET", "POST"]


def readable(ids):
    return [a.filled(ids) for a in addresses() if "GET" in methods_of(a) and a.name != "api_schema"]


def body_of(reply):
    return b"".join(reply.streaming_content) if reply.streaming else reply.content


def furnish(text=lambda word: word):
    """The crew, and the ids that fill its addresses. All that people type goes through `text`."""
    names = [text(name) for name in ("Ash", "Bo", "Cy", "Di")]
    crew, now = Crew(text("B Shift"), names, keeps_tab=True), timezone.now()
    claim_name(crew.owner, crew.id(names[0]))
    claim_name(crew.member, crew.id(names[1]))
    said = {"stake": text("soda"), "note": text("note"), "amount_cents": 150}
    for days_ago, loser in [(21, 0), (14, 1), (14, 2), (7, 1), (0, 2), (0, 2), (0, 0)]:
        crew.play(names[:3], names[loser], now - timedelta(days_ago), **said)
    void_game(crew.league, crew.play(names, winner=names[3]).uuid, crew.member)
    rounds = [{"out": None}, {"out": crew.id(names[0])}, {"out": crew.id(names[1])}]
    game = crew.play(names[:3], rounds=rounds, by=crew.member, **said)
    correct_game(crew.league, game.uuid, 1, {"note": text("mended")}, crew.owner)
    assert Game.objects.get(pk=game.pk).duplicate_of
    day = crew.league.running_week - timedelta(7)
    name_king(crew.league, day, crew.id(names[2]), text("Spoof-off"), crew.owner)

    def create(route, body, **options):
        reply = crew.api.post(crew.route(route), body, **options)
        assert reply.status_code < 300, reply.content
        return reply.json()

    season = create("seasons/", {"name": text("Spring"), "start": day - timedelta(30), "end": day})
    webhook = create("webhooks/", {"url": "http://127.0.0.1:9/hook", "format": "json"})
    sheet = SimpleUploadedFile("old.csv", b'date,players,loser\n2020-03-17,"Gus, Hal",Gus\n')
    create("imports/", {"file": sheet}, format="multipart")
    cup = Night(crew, [*names, "Gus"], text("Cup"), table_size=4).play_out()
    Night(crew, [*names, "Gus"], text("Shield"), table_size=4)
    league = crew.league
    add_shared_device(league, text("The bar"))
    ask_to_sign_in(league, roster_of(league).named(names[1]), "a browser", "iPhone")
    finished = league.imports.get()
    rows = f"date;players;loser\n2020-03-18;Gus/{text('Ivy')};Gus\n2020-03-19;Gus;{text('Jo')}\n"
    sheet = SimpleUploadedFile("more.csv", rows.encode())
    crew.client_as(crew.owner).post(crew.page("import/"), {"file": sheet})
    return crew, {
        "slug": crew.slug,
        "game_id": game.uuid,
        "player_id": crew.id(names[2]),
        "member_id": crew.member.pk,
        "token_id": keys.make_token(crew.owner, text("bot"))[0].pk,
        "season_id": season["id"],
        "championship_id": cup.id,
        "table_id": 1,
        "restore_id": 1,
        "webhook_id": webhook["id"],
        "import_id": finished.pk,
        "previewed_import": league.imports.exclude(pk=finished.pk).get().pk,
        "day": day,
        "year": day.year,
        "card": "crowns",
        "join": league.invite_code,
        "board": league.board_code,
        "signin": keys.make_signin_code(crew.member),
    }
