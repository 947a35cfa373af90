"""Nothing that somebody saw or made while they were in a league works after their removal.

They open every page and route, follow every link and send every form. Whatever looks random in a
reply is then tried wherever the site takes a secret, so a new kind is found without being named.
"""

import re
from contextlib import contextmanager
from functools import cache
from html import unescape
from http.cookies import SimpleCookie
from urllib.parse import unquote, urlsplit
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, resolve

from spoofleague.announcements.models import Delivery, Subscription, Webhook
from spoofleague.leagues.models import Key
from spoofleague.leagues.services import set_owner
from standings.join.services import join_league
from standings.manage.league_settings import update_league
from tests.furnishing import addresses, furnish
from tests.markup import as_left
from tests.spoofleague.announcements.browsers import Browser
from tests.spoofleague.announcements.receivers import network  # noqa: F401

RANDOM = re.compile(r"(?<![\w-])(?=[\w-]*(?:[A-Z]|[a-z\d]{20}))[\w-]{14,}", re.ASCII)
LINK = re.compile(r'(?:href|src|content)="([/?h][^"#]*)')
CSRF = re.compile(r'"csrf(middlewaretoken" value=|": )"\w+"')  # new on each page, and opens nothing
CODE = re.compile(r"(\w{4}-){2,}\w{4}")
THEIRS = "https://leaver.example/"
TAKING_A_CODE = [a for a in addresses() if "<" in a.pattern and "<slug:slug>" not in a.pattern]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@cache
def _client():
    return Client()  # each new one loads all the middleware


def browser(cookies=()):
    """A fresh one, in place of the last. The site can tell that its CSRF cookie is the same."""
    client = _client()
    client.cookies = SimpleCookie({"csrftoken": "a" * 32, **dict(cookies)})
    return client


def cookies_of(phone):
    return {name: cookie.value for name, cookie in phone.cookies.items() if name != "messages"}


class Leaver:
    def __init__(self, crew, member):
        self.crew, self.member, self.phone = crew, member, crew.client_as(member)
        self.secrets, self.links, self.found_at = set(), set(), {}

    def note(self, phone, reply):
        is_text = re.search("html|json|text", reply.get("Content-Type", ""))
        body = reply.getvalue().decode() if is_text else ""
        cookies = [value.partition(":")[0] for value in cookies_of(phone).values()]  # unsigned
        headers = [value for name, value in reply.items() if name != "ETag"]
        found = RANDOM.findall(unquote(" ".join([CSRF.sub("", body), *headers, *cookies])))
        self.secrets.update(found)
        for link in map(urlsplit, map(unescape, LINK.findall(body))):
            self.links.add((link.path or reply.request["PATH_INFO"], link.query))
        return set(found) - set(cookies)

    def read(self, links):
        for path, query in links:
            reply = self.phone.get(f"{path}?{query}", follow=True)
            self.found_at[path, query] = self.note(self.phone, reply)

    def read_everything(self, paths):
        """These, and each kind of address and query that a link gives."""
        self.links.update((path, "") for path in paths)
        tried, kinds = set(), {None}
        while untried := self.links - tried:
            tried |= untried
            new = {kind_of(*link): link for link in sorted(untried)}
            self.read(link for kind, link in new.items() if kind not in kinds)
            kinds.update(new)

    def make_and_use(self, paths):
        """Gives the paths that made a way in or out. What any other did is undone."""
        makers = [path for path in paths if self.send(cookies_of(self.phone), path)]
        # They use each code, and make everything again as whoever it was for.
        for code in sorted(filter(CODE.fullmatch, self.secrets)):
            second = browser()
            self.note(second, second.post("/signin/", {"code": code}))
            cookies = cookies_of(second)
            for path in makers:
                self.send(cookies, path)
        for path in makers:  # and leave some unused
            self.send(cookies_of(self.phone), path)
        return makers

    def send(self, cookies, path):
        url = f"{THEIRS}{uuid4()}"
        bodies = [{"name": "Bot"}, {"url": url, "format": "json"}]
        if "/api/" in path:
            bodies += [{}, Browser(None, url).subscription]
            as_json = {"content_type": "application/json"}
        else:  # a form ignores what it does not know
            bodies, as_json = [bodies[0] | bodies[1] | {"action": "signin"}], {}
        before = self.ways()
        for body in bodies:
            sender = browser(cookies)
            with transaction.atomic():
                reply = sender.post(path, body, **as_json)
                if reply.status_code < 400 and self.ways() - before:
                    self.note(sender, sender.get(reply.url) if reply.status_code == 302 else reply)
                    return True
                transaction.set_rollback(True)
            if reply.status_code != 400:
                break
        return False

    def ways(self):
        ways = Key.objects.values_list("digest").union(
            Webhook.objects.order_by().values_list("url"),
            Subscription.objects.values_list("endpoint"),
        )
        return set(ways)

    def uses_of(self, secret):
        """Each way of trying it, which is true if it works."""
        cookie, page = {f"league_{self.crew.slug}": secret}, self.crew.page("handshake/")
        bearer = {"Authorization": f"Bearer {secret}"}
        yield "cookie", lambda: browser(cookie).get(page).status_code != 404
        yield "token", lambda: browser().get("/api/v1/me/", headers=bearer).status_code != 401
        yield "code", lambda: browser().post("/signin/", {"code": secret}).status_code != 400
        for address in TAKING_A_CODE:
            path = "/" + re.sub("<.*?>", secret, address.pattern)
            yield address.name, lambda path=path: browser().get(path).status_code != 404

    def what_works(self, only=None):
        """Pairs of a use and a secret."""
        working = set()
        for secret in self.secrets:
            for use, works in self.uses_of(secret):
                if only is None or (use, secret) in only:
                    with undone():
                        if works():
                            working.add((use, secret))
        return working


def kind_of(path, query):
    """None for an address that is not of a league."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    is_private = match.kwargs or match.url_name == "api_me"
    return (match.url_name, *re.findall(r"(\w+)=", query)) if is_private else None


def remove_and_try(leaver, uses):
    """Gives the secrets that worked until then."""
    crew, working = leaver.crew, leaver.what_works()
    assert {use for use, _ in working} >= uses
    assert Subscription.objects.filter(endpoint__startswith=THEIRS).exists()

    owner, path = crew.client_as(crew.owner), crew.page(f"members/{leaver.member.pk}/")
    owner.post(path, as_left(owner.get(path)) | {"action": "remove"})

    assert leaver.what_works(only=working) == set()
    links = (f"{path}?{query}" for path, query in leaver.links if kind_of(path, query))
    odd = [link for link in links if ".png" in link or RANDOM.search(link)]
    assert odd
    assert {leaver.phone.get(link).status_code for link in odd} <= {401, 404}
    crew.play("Ash Bo", "Bo")
    sent_to = set(Delivery.objects.values_list("webhook__url", flat=True))
    assert sent_to == {"http://127.0.0.1:9/hook"}  # the crew's own, from before they joined
    assert not Subscription.objects.exists()
    assert [each.get(crew.route()).status_code for each in (owner, crew.api)] == [200, 200]
    return {secret for _, secret in working}


@pytest.mark.usefixtures("network")
def test_no_secret_works_after_a_removal_with_the_defaults(clock, db, settings):
    settings.PRIVATE_WEBHOOKS, settings.RATE_LIMITS = True, False
    crew, ids = furnish()
    update_league(crew.league, {"announce_games": True})
    owner, member = (Leaver(crew, join_league(crew.league)) for _ in range(2))
    set_owner(owner.member, True)
    routes = [a for a in addresses() if "<slug:slug>" in a.pattern or a.name == "api_me"]
    paths = {
        address.filled(ids | {"member_id": whom.pk}): getattr(address.view, "cls", None)
        for address in routes
        for whom in (crew.owner, crew.member)
    }
    uses = {"cookie", "code", "signin_link", "join", "board", "board_card"}

    with undone():
        owner.read_everything(paths)
        makers = owner.make_and_use(
            p for p, api in paths.items() if not api or hasattr(api, "post")
        )
        assert Webhook.objects.filter(url__startswith=THEIRS).exists()
        secrets = remove_and_try(owner, uses | {"token"})

    # An owner can see and do all that a member can, so only what gave them something is left.
    member.read(link for link, found in owner.found_at.items() if found & secrets)
    member.make_and_use(makers)
    remove_and_try(member, uses)
