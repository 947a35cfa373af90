"""Anybody may pick a free name, so a name proves nothing about who is wearing it."""

from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from tests.standings.exports.archive.conftest import crew_of


def pick(crew, phone, name):
    phone.post(crew.page("you/name/"), {"player": crew.id(name)} if name else {"nameless": "1"})


def story(crew):
    return [(entry["by"], entry["summary"]) for entry in crew.get("activity/")["results"]][::-1]


def test_history_names_who_really_acted_and_a_restore_keeps_it(crew, member):
    cy = crew.id("Cy")
    pick(crew, member, "Bo")
    pick(crew, member, "Cy")
    member.post(crew.page(f"players/{cy}/edit/"), {"name": "Cy", "archived": "on"})
    assert story(crew)[-1] == ("Cy (was Bo)", "Archived Cy.")
    pick(crew, member, None)
    pick(crew, member, "Bo")
    pick(crew, member, "Bo")
    assert story(crew) == [
        ("Bo", "Picked Bo."),
        ("Bo (as Cy)", "Changed from Bo to Cy."),
        ("Bo (as Cy)", "Archived Cy."),
        ("Bo", "Gave up the name Cy."),
        ("Bo", "Picked Bo."),
    ]
    assert "(as <bdi>Cy</bdi>)" in member.get(crew.page("activity/")).text
    archive = open_archive(crew.api.get(crew.route("export.json")).getvalue())
    assert story(crew_of(restore_league(archive).league)) == story(crew)


def test_a_crowns_history_does_too_and_what_was_done_with_no_name_gains_none(clock, crew, member):
    game = crew.play("Ash Bo", "Bo", at="2026-03-03T10:00Z")
    member.post(crew.page(f"games/{game.uuid}/void/"))
    pick(crew, member, "Bo")
    member.post(crew.page(f"games/{game.uuid}/restore/"))
    pick(crew, member, "Cy")
    causes = [decision["cause"] for decision in crew.get("crowns/2026-03-03/")["history"]]
    assert causes[:2] == ["Cy (as Bo) restored a game", "Cy voided a game"]
    assert [by for by, _ in story(crew)][1:] == ["Cy", "Cy (as Bo)", "Cy (as Bo)", "Cy"]


def test_merging_two_names_that_both_have_a_phone_keeps_both_and_their_roles(crew, owner, member):
    pick(crew, owner, "Ash")
    pick(crew, member, "Bo")
    member.post(crew.page(f"games/{crew.play('Bo Cy', 'Cy').uuid}/void/"))
    merge, into = crew.page(f"players/{crew.id('Bo')}/merge/"), {"into": crew.id("Ash")}
    assert "Both names have a member" in owner.post(merge, into).text
    owner.post(merge, into | {"confirmed": "1"})
    assert {by for by, _ in story(crew)} == {"Ash"}
    assert "Signed in as <bdi>Ash</bdi>" in member.get(crew.page("more/")).text
    assert member.get(crew.page("settings/")).status_code == 403
