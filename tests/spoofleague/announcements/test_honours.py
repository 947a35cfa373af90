"""A champion and a wooden spoon are announced like a king."""

from datetime import timedelta

import pytest

from spoofleague.announcements.events import message
from spoofleague.announcements.models import Delivery
from standings.join.services import claim_name
from tests.games.championships.nights import Night
from tests.spoofleague.announcements.browsers import Browser, send_notices


def news():
    rows = Delivery.objects.order_by("pk")
    return [(message(row.payload).headline, row.state) for row in rows]


def test_chats_hear_of_each_once_and_of_a_correction(crew):
    crew.league.webhooks.create(url="https://chat.example/hook", format="json")
    night = Night(crew, "Ash Bo Cy Di Eve", table_size=4).play_out()
    [final] = night.tables()
    night.play(final)
    first, second, spoon = night.names([*final["order"], night.now["wooden_spoon"]])
    night.put(final, final["order"][::-1])
    assert news() == [
        (f"🏆 {first} is the champion", "superseded"),
        (f"🥄 {spoon} takes the wooden spoon", "pending"),
        (f"🏆 {second} is the champion", "pending"),
    ]
    last = Delivery.objects.latest("pk").payload
    assert message(last).detail == "B Shift, The Cup, after a correction."
    crew.api.delete(crew.route(night.path))
    assert {state for _, state in news()} == {"superseded"}


def test_an_honour_that_stood_empty_for_a_while_is_still_announced_as_a_correction(crew):
    def waiting():
        rows = Delivery.objects.filter(state="pending").order_by("pk")
        return [(row.type, row.data["corrected"]) for row in rows]

    crew.league.webhooks.create(url="https://chat.example/hook", format="json")
    night = Night(crew, "Ash Bo Cy Di Eve", table_size=4)
    three, two = night.tables()
    night.play(three)
    night.withdraw(three["players"][-1])
    night.play(two)
    assert waiting() == [("spoon.taken", False)]  # with no game
    a, b, c = three["players"]
    night.put(three, [a, c, b])
    assert waiting() == []
    night.play_out()
    assert waiting() == [("championship.won", False), ("spoon.taken", True)]
    night.clear(three, "?and_later=true")
    assert waiting() == []
    night.play(night.tables()[0])
    night.play_out()
    assert waiting() == [("championship.won", True), ("spoon.taken", True)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("loopback_allowed")
def test_phones_hear_only_what_is_still_true_and_a_new_king_silences_none_of_it(
    clock, crew, member, network
):
    phone = Browser(network.receiver()).subscribe(crew, member)
    deleted = Night(crew, "Ash Bo Cy Di").play_out()
    crew.api.delete(crew.route(deleted.path))
    cleared = Night(crew, "Ash Bo Cy Di").play_out()
    cleared.clear(cleared.tables()[0])
    night = Night(crew, "Ash Bo Cy Di Eve", table_size=4).play_out()
    [final], [spoon] = night.tables(), night.names([night.now["wooden_spoon"]])
    claim_name(crew.member, night.put(final, final["order"][::-1]).json()["champion"])
    crew.play("Ash Flo", "Flo")
    clock.shift(timedelta(weeks=1))
    crew.get("crown/")
    send_notices()
    assert [notice["title"] for notice in phone.notices] == [
        f"🥄 {spoon} takes the wooden spoon",
        "🏆 You are the champion",
        "👑 Flo is the Spoof King",
    ]
    assert [notice["body"] for notice in phone.notices[:2]] == [
        "B Shift · The Cup",
        "B Shift · The Cup\nThis is a correction.",
    ]
    assert phone.notices[0]["url"] == crew.page(night.path)
