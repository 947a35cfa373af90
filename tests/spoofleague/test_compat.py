"""What has been retired still does its work. tests/stored checks that it is all there."""

import re
import subprocess
import sys
from datetime import date
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.template import Context, Template
from django.test import RequestFactory
from django.urls import resolve
from rest_framework.response import Response

from games.drafts import GameDraft, check_game
from games.models import Activity, Game
from spoofleague.compat import moves
from spoofleague.leagues import keys
from spoofleague.leagues.locking import writing
from spoofleague.leagues.roster import roster_of
from standings.queries import throne_of


def python(script):
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip()


@pytest.mark.parametrize(
    "old_import",
    [
        "from standings.ranking import rank",
        "from standings import crowning",
        "import standings.stories.luck",
        "from games.results import Change, Facet, PAR_UNIT",
    ],
)
def test_an_old_pure_import_works_first_thing_and_without_django(old_import):
    assert python(f"{old_import}; import sys; print('django' in sys.modules)") == "False"


def test_an_old_path_is_the_new_module_so_patching_it_works():
    assert import_module("standings.settling") is import_module("standings.crowns.deciding")


def test_every_move_leads_somewhere_and_other_names_are_still_missing():
    for old, names in moves.NAMES.items():
        assert all(hasattr(import_module(old), name) for name in names)
        assert not hasattr(import_module(old), "never_was")
    with pytest.raises(ModuleNotFoundError):
        import_module("standings.views.never_was")


@pytest.mark.parametrize("base", ["spoofleague.api.base:LeagueView", "games.api.players:Players"])
def test_an_old_route_is_open_to_members_but_for_its_owner_methods(crew, base):
    class Theirs(resolve_name(base)):
        owner_methods = ("POST",)

        def get(self, request):
            return Response(self.league.slug)

        post = get

    def status(method, member):
        token = {"Authorization": f"Bearer {keys.make_token(member, 'test')[1]}"}
        request = RequestFactory().generic(method, crew.route(), headers=token)
        request.resolver_match = resolve(crew.route())
        return Theirs.as_view()(request, slug=crew.slug).status_code

    assert [status("GET", crew.member), status("POST", crew.member)] == [200, 403]
    assert status("POST", crew.owner) == 200


def test_the_old_reply_functions_give_what_the_routes_give(clock, crew):
    from standings.api.serializers import present_crown, present_table
    from standings.periods import Period

    from games.api.serializers import GameSerializer, present_activity, present_game
    from standings.queries import table_for, throne_of

    game, league = crew.play("Ash Bo", "Bo", amount_cents=150), crew.league
    roster, entry = roster_of(league), game.history.get()
    assert present_game(game, roster) == crew.get(f"games/{game.uuid}/")
    assert GameSerializer(data=present_game(game, roster) | {"stake": "a", "note": "b"}).is_valid()
    assert [present_activity(entry, roster)] == crew.get("activity/")["results"]
    table = present_table(table_for(league, Period.week(league.running_week)), roster)
    assert table["rows"] == crew.get("standings/")["rows"]
    heir = crew.get("crown/")["heir"] | {"week": date(2026, 3, 9)}
    assert present_crown(throne_of(league).heir) == heir


def test_an_entrys_summary_still_reads_as_a_sentence(crew):
    crew.api.patch(crew.route(), {"coins": 4})
    assert Activity.objects.get().summary == "Coins: 3 → 4."


def test_rows_are_inserted_and_read_though_a_model_has_gained_a_field(crew):
    from spoofleague import rows

    entry = {"league_id": crew.league.pk, "at": crew.league.created_at, "action": "season"}
    nothing = dict.fromkeys(["by_id", "game_id", "before", "after"])
    rows.Insert(Activity, [entry | nothing | {"summary": "Mine."}]).run()
    [found] = rows.where(Activity, "league_id = %s", [crew.league.pk])
    assert found.summary == "Mine."


def test_the_old_signal_is_heard_with_a_counted_change_and_can_be_sent(clock, crew):
    from games.importing.inserting import GamesToInsert

    from games.results import Change
    from games.signals import results_changed

    def listen(change, **_):
        heard.append(change.days)

    heard, league = [], crew.league
    results_changed.connect(listen)
    crew.play("Ash Bo", "Bo")
    assert heard == [{date(2026, 3, 11)}]

    draft = GameDraft(crew.ids("Ash Bo"), crew.id("Bo"))
    with writing(league):
        games = GamesToInsert([check_game(league, roster_of(league), draft)])
        games.insert()
        change = Change.of(league.calendar, added=games.results)
        results_changed.send(
            Game, league=league, change=change, cause="imported", by=None, game=None
        )
    assert crew.records() == {"Ash": (2, 0), "Bo": (2, 2)}


@pytest.mark.parametrize(
    "said",
    ["a |soda run", "an |ice cream", "a |glass", "|chips", "|a pint", "|the next round", "|£5",
     "|wash the car", "|Dinner", "|two coffee", "|nothing", "|ビール", "|"],
)  # fmt: skip
def test_a_stake_takes_an_article_only_where_one_is_safe(said):
    from standings.tab.wording import article_for

    article, stake = said.split("|")
    assert article_for(stake) == article


def test_the_released_tag_for_a_leaderboards_rows_renders(crew):
    crew.play("Ash Bo", "Bo")
    context = Context({"league": crew.league, "table": throne_of(crew.league).table})
    rows = Template("{% load table %}{% rows_of table %}").render(context)
    assert re.findall("<bdi>(.*)</bdi>", rows) == ["Ash", "Bo"]
