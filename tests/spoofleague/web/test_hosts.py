"""Which addresses the site answers to."""

import pytest


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.0.2.77:8000", 200),
        ("[2001:db8::7]:8000", 200),
        ("10.9.8.7", 200),
        ("spoof.example.org", 400),
        ("192.0.2.77.example.org", 400),
        ("192.0.2.77:80@example.org", 400),
    ],
)
def test_with_no_public_url_any_ip_address_is_answered_but_no_strange_name(
    db, client, host, status
):
    assert client.get("/", HTTP_HOST=host).status_code == status


def test_an_invitation_gives_the_address_that_the_machine_has_now(crew, owner):
    page = owner.get(crew.page("invite/"), HTTP_HOST="192.168.7.7:8000").text
    assert "http://192.168.7.7:8000/join/" in page


@pytest.mark.parametrize("host", ["192.0.2.77", "healthcheck.example.net"])
def test_with_a_public_url_other_hosts_get_only_the_health_check(db, client, settings, host):
    settings.PUBLIC_URL = "http://spoof.example.org"
    assert client.get("/", HTTP_HOST=host).status_code == 400
    assert client.get("/healthz", HTTP_HOST=host).status_code == 200


def test_a_script_on_this_computer_can_follow_the_pages_of_an_https_site(crew, settings):
    settings.PUBLIC_URL, settings.HTTPS = "https://spoof.example.org", True
    for _ in range(2):
        crew.api.post(crew.route("games/"), {"players": crew.ids("Ash Bo"), "loser": crew.id("Bo")})
    page = crew.api.get(crew.route("games/?limit=1"), HTTP_HOST="127.0.0.1:8000").json()
    assert page["next"].startswith(f"https://spoof.example.org{crew.route('games/')}?")
