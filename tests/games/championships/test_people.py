"""Championships follow their players."""

from standings.manage.forget.services import forget_player
from tests.database import everything_stored
from tests.games.championships.nights import TWELVE, Night


def merge(crew, player, into):
    return crew.api.post(crew.route(f"players/{player}/merge/"), {"into": into})


def test_a_rename_shows_everywhere(crew, member, night):
    champion = night.play_out().now["champion"]
    [was] = night.names([champion])
    crew.api.patch(crew.route(f"players/{champion}/"), {"name": "Victor"})
    for page in ("", "hall/", night.path, f"{night.path}champion/"):
        text = member.get(crew.page(page)).text
        assert "Victor" in text
        assert f">{was}<" not in text


def test_a_merged_player_keeps_their_seat_their_cup_and_a_result_that_a_phone_still_holds(
    crew, member, night
):
    night.play()
    [final], max_ = night.tables(), crew.id("Max")
    winner = final["players"][0]
    assert merge(crew, winner, max_).status_code == 200
    assert night.put(final, replaces=None).json()["champion"] == max_
    assert winner not in night.now["entrants"]

    nia = crew.api.post(crew.route("players/"), {"name": "Nia"}).json()["id"]
    merge(crew, max_, nia)
    assert night.now["champion"] == nia
    assert "<strong>Champion</strong>" in member.get(crew.page(f"players/{nia}/")).text


def test_two_who_both_took_part_are_not_one_person_unless_one_never_played(crew, night):
    ash, bo = crew.ids("Ash Bo")
    refused = merge(crew, ash, bo)
    assert refused.status_code == 409
    assert "Ash and Bo were both in The Cup" in refused.json()["detail"]
    night.withdraw(bo)
    assert merge(crew, ash, bo).status_code == 200
    assert (night.now["entrants"], night.now["withdrawn"]) == (crew.ids(TWELVE[1:]), [])


def test_a_forgotten_player_leaves_no_name_and_their_results_stand(crew):
    crew.league.webhooks.create(url="https://chat.example/hook", format="json")
    night = Night(crew, "Kim Ash Bo Cy", name="Kim's Cup")
    kim = crew.id("Kim")
    night.put(night.tables()[0], crew.ids("Kim Ash Bo Cy"))
    forget_player(crew.league, kim, crew.owner)
    assert "Kim" not in everything_stored()
    assert (night.now["name"], night.now["champion"]) == ("Former player 1's Cup", kim)


def test_names_that_read_leftwards_keep_their_places_in_a_result(crew):
    for name, new in (("Bo", "שרה"), ("Cy", "محمد")):
        crew.api.patch(crew.route(f"players/{crew.id(name)}/"), {"name": new})
    night = Night(crew, "Ash שרה محمد Di")
    night.play()
    summary = crew.get("activity/")["results"][0]["summary"]
    assert summary == "The Cup. The final: Ash, שרה\u200e, محمد\u200e, Di."
