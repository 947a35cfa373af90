from uuid import uuid4

from games.book.corrections import void_game
from spoofleague.leagues.models import Member
from spoofleague.leagues.roster import roster_of
from standings.join.services import claim_name, join_league
from standings.leaderboard.queries import table_for
from standings.models import Tally
from standings.rules.periods import Period
from tests.crew import Crew
from tests.standings.derived import recount


def change(crew, player, api=None, **changes):
    return (api or crew.api).patch(crew.route(f"players/{crew.id(player)}/"), changes)


def merge(crew, player, into, query=""):
    return crew.api.post(
        crew.route(f"players/{crew.id(player)}/merge/{query}"), {"into": crew.id(into)}
    )


def test_a_rename_reaches_the_crowns_reason(clock, crew):
    crew.play("Ash Bo", "Ash", at="2026-03-03T10:00Z")
    crew.play("Ash Bo", "Bo", at="2026-03-03T11:00Z")
    change(crew, "Ash", name="Ashley")
    assert "level with Ashley" in crew.get("crown/")["king"]["reason"]
    assert change(crew, "Bo", name="ASHLEY").status_code == 400
    assert change(crew, "Bo", name="BO").status_code == 200


def test_archiving_only_hides_a_player_from_the_picker(clock, crew, member):
    crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    change(crew, "Bo", archived=True)
    chip = f'name="players" value="{crew.id("Bo")}"'
    assert chip not in member.get(crew.page("log/")).text
    assert crew.kings() == {"2026-03-02": "Bo"}
    assert (
        "Bring Bo back" in crew.api.post(crew.route("players/"), {"name": "bo"}).json()["name"][0]
    )
    change(crew, "Bo", archived=False)
    assert chip in member.get(crew.page("log/")).text


def test_a_member_changes_only_their_own_player(crew):
    bo = crew.api_as(join_league(crew.league, crew.id("Bo")))
    assert change(crew, "Bo", bo, grade=3).status_code == 200
    assert change(crew, "Bo", crew.api_as(crew.member), grade=1).status_code == 403


def test_a_merge_is_previewed_then_moves_games_crowns_and_the_claim(clock, crew, owner):
    claim_name(crew.member, crew.id("Flo"))
    for table, loser in [("Ash Bo", "Bo"), ("Ash Flo", "Flo"), ("Ash Cy", "Cy")]:
        crew.play(table, loser, at="2026-03-03T10:00Z")
    crew.play("Di Eve", "Eve", at="2026-03-03T11:00Z")
    trial = merge(crew, "Flo", "Bo", "?dry_run=true").json()
    assert trial["games_moved"] == 1
    assert [(m["before"]["name"], m["after"]["name"]) for m in trial["crowns_moved"]] == [
        ("Eve", "Bo")
    ]
    page = owner.post(crew.page(f"players/{crew.id('Flo')}/merge/"), {"into": crew.id("Bo")})
    assert "1 crown would change" in page.text
    assert crew.kings() == {"2026-03-02": "Eve"}

    assert merge(crew, "Flo", "Bo").status_code == 200
    assert crew.kings() == {"2026-03-02": "Bo"}
    assert crew.records(period="all")["Bo"] == (2, 2)
    assert Member.objects.get(pk=crew.member.pk).name == "Bo"
    assert crew.api.post(crew.route("players/"), {"name": "Flo"}).status_code == 201


def test_a_merge_adds_up_days_rivals_and_the_tab_as_a_recount_does(clock, db):
    crew = Crew(keeps_tab=True)
    for hour, (table, loser) in enumerate([("Ash Bo", "Bo"), ("Ash Flo", "Ash"), ("Bo Cy", "Bo")]):
        crew.play(table, loser, at=f"2026-03-03T1{hour}:00Z", amount_cents=150)
    crew.play("Di Flo", "Flo", at="2026-02-03T10:00Z")
    void_game(crew.league, crew.play("Eve Flo", "Flo", at="2026-01-03T10:00Z").uuid)
    assert merge(crew, "Flo", "Bo").json()["games_moved"] == 2

    figures = ("player", "facet", "key", "played", "losses", "par", "balance", "form")
    counted = Tally.objects.filter(played__gt=0).values_list(*figures)
    merged = set(counted.all())
    assert "LWL" in {row[-1] for row in merged}
    recount(crew.league)
    assert merged == set(counted.all())


def test_players_who_ever_met_cannot_be_merged(crew):
    game = crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    void_game(crew.league, game.uuid)
    refused = merge(crew, "Ash", "Bo")
    assert (refused.status_code, refused.json()["games"]) == (409, [str(game.uuid)])
    assert "2026-03-03 10:00" in refused.json()["detail"]
    assert merge(crew, "Ash", "Ash").status_code == 400


def test_a_queued_game_that_names_a_merged_player_still_lands(crew):
    queued = {"id": str(uuid4()), "players": crew.ids("Ash Flo"), "loser": crew.id("Flo")}
    merge(crew, "Flo", "Eve")
    merge(crew, "Eve", "Di")
    replies = [crew.api.post(crew.route("games/"), queued) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 200]
    assert crew.records() == {"Ash": (1, 0), "Di": (1, 1)}


def test_a_stale_merge_never_joins_other_people(crew):
    stale = crew.route(f"players/{crew.id('Ash')}/merge/")
    merge(crew, "Ash", "Bo")
    assert crew.api.post(stale, {"into": crew.id("Bo")}).status_code == 200
    assert crew.api.post(stale, {"into": crew.id("Cy")}).status_code == 409
    assert len(crew.get("players/")["results"]) == 5


def test_a_queued_newcomer_who_was_merged_meanwhile_is_not_added_again(crew):
    merge(crew, "Flo", "Bo")
    crew.api.post(
        crew.route("games/"), {"players": [crew.id("Ash"), -1], "loser": -1, "newcomers": ["flo"]}
    )
    assert crew.records() == {"Ash": (1, 0), "Bo": (1, 1)}


def test_a_reader_copes_with_a_newcomer_who_arrives_in_mid_request(crew):
    league = crew.league
    roster = roster_of(league)
    crew.api.post(
        crew.route("games/"), {"players": [crew.id("Ash"), -1], "loser": -1, "newcomers": ["Dana"]}
    )
    assert [roster[row.record.player].name for row in table_for(league, Period("all")).rows] == [
        "Ash",
        "Dana",
    ]
