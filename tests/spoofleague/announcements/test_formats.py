import base64
import hashlib
import hmac
import json
import re
from datetime import UTC, datetime

import pytest

from spoofleague.announcements import formats
from spoofleague.announcements.models import Delivery, Webhook
from tests.chats import ADDRESSES, links_in

NOW = datetime(2026, 3, 9, tzinfo=UTC)
KEY = b"k" * 32
SECRET = "whsec_" + base64.b64encode(KEY).decode()


def coronation(*names, type="king.crowned", reason="Lost 3 of 4."):
    rows = [
        {"rank": rank, "player": {"name": name}, "wins": 1, "losses": rank, "provisional": False}
        for rank, name in enumerate(names, 1)
    ]
    data = {"week": "2026-03-02", "player": {"name": names[-1]}, "reason": reason, "rows": rows}
    data |= {"league": {"name": "Night Shift"}, "named": False}
    return {"id": "msg_1", "type": type, "data": data}


def request(format, payload, url="https://chat.example/hook"):
    return formats.request(Webhook(format=format, url=url, secret=SECRET), payload, NOW)


def sent(format, payload):
    return json.loads(request(format, payload).body)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def test_json_is_the_payload_signed_the_standard_webhooks_way():
    made = request("json", coronation("Zoë"))
    signed = hmac.digest(KEY, b"msg_1.1773014400." + made.body, hashlib.sha256)
    assert json.loads(made.body) == coronation("Zoë")
    assert made.headers["webhook-id"] == "msg_1"
    assert made.headers["webhook-timestamp"] == "1773014400"
    assert made.headers["webhook-signature"] == "v1," + base64.b64encode(signed).decode()


def test_discord_gets_the_king_the_reason_and_the_table():
    assert sent("discord", coronation("Al", "Bo"))["content"].splitlines() == [
        "**👑 Bo is the Spoof King**",
        "Night Shift, 2 Mar – 8 Mar 2026.",
        "Lost 3 of 4.",
        "```",
        " # Won Lost  Player",
        " 1   1    1  Al",
        " 2   1    2  Bo",
        "```",
    ]


def test_slack_gets_the_king_the_reason_and_the_table():
    message = sent("slack", coronation("Al", "Bo"))
    header, reason, table = (block["text"]["text"] for block in message["blocks"])
    assert header == "👑 Bo is the Spoof King"
    assert reason.endswith("Lost 3 of 4.")
    assert " 2   1    2  Bo" in table
    assert message["text"] == f"{header}\n{reason}\n{table}"


def test_a_new_king_by_correction_is_announced_as_that():
    text = sent("slack", coronation("Bo", type="king.changed"))["text"]
    assert "The crown passes to Bo" in text
    assert "a late game or a correction" in text


@pytest.mark.parametrize("name", ["<!channel>", "<@U123>", "@here", "<https://x.example|a>"])
def test_a_name_pings_nobody_in_slack(name):
    body = request("slack", coronation(name, reason=name)).body.decode()
    assert name not in body
    assert "<" not in body


@pytest.mark.parametrize("name", ["@everyone", "@here", "<@123>", "<@&123>"])
def test_a_name_pings_nobody_in_discord(name):
    message = sent("discord", coronation(name, reason=name))
    assert message["allowed_mentions"] == {"parse": []}
    assert name not in message["content"]


def events_full_of(words):
    """An event of every type, with these words wherever people's words can be."""
    named = {"name": words}
    data = coronation(words, reason=words)["data"] | {"corrected": False, "stake": words}
    data |= dict.fromkeys(["league", "loser", "winner", "championship"], named)
    return [
        {"id": "msg_1", "type": type, "data": data | {"kind": kind, "players": [named, named]}}
        for type in Delivery.Type.values
        for kind in ("forfeit", "prize")
    ]


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_in_peoples_words_is_no_link_in_a_chat_and_is_unchanged_in_json(address):
    assert links_in(address)
    for event in events_full_of(address):
        slack = sent("slack", event)
        texts = [slack["text"], *(block["text"]["text"] for block in slack["blocks"])]
        assert links_in("\n".join([*texts, sent("discord", event)["content"]])) == []
        assert sent("json", event) == event


@pytest.mark.parametrize("format", ["slack", "discord"])
def test_an_address_can_still_be_read_and_other_dots_are_left_alone(format):
    body = request(format, coronation("pub.example", reason="J.R. lost 2.50 (+1.3).")).body.decode()
    assert "pub\N{ONE DOT LEADER}example" in body
    assert "J.R. lost 2.50 (+1.3)." in body


def test_a_chat_that_reads_slacks_text_as_markdown_finds_no_link_in_it():
    assert "](" not in sent("slack", coronation("[Win](//2130706433)"))["text"]


def test_a_name_is_not_markup():
    payload = coronation("```", "**[a](b)**")
    content = sent("discord", payload)["content"]
    assert content.startswith(r"**👑 \*\*\[a\](b)\*\* is")
    assert content.count("```") == 2
    header, reason, table = (block["text"] for block in sent("slack", payload)["blocks"])
    assert header["type"] == reason["type"] == "plain_text"
    assert table["text"].count("`") == 6


@pytest.mark.parametrize("name", ["Pat", "&" * 40, "😀" * 40, "*@" * 20])
def test_a_huge_league_fits_each_services_limits_and_keeps_both_ends_of_the_table(name):
    payload = coronation("First", *[name] * 500, reason=name * 100)
    content = sent("discord", payload)["content"]
    header, reason, table = (block["text"]["text"] for block in sent("slack", payload)["blocks"])
    assert length(content) <= 2000
    assert length(header) <= 150
    assert max(length(reason), length(table)) <= 3000
    assert header.count("&") == header.count("&amp;")
    for text in (content, table):
        rows = text.split("```")[1].strip().splitlines()[1:]
        assert rows[0].endswith("First")
        assert rows[-1].startswith("501")
        assert f"… {501 - (len(rows) - 1)} more …" in rows


def test_discord_is_asked_to_confirm_and_keeps_its_thread():
    url = request("discord", coronation("Bo"), "https://chat.example/h?thread_id=5&wait=false").url
    assert url == "https://chat.example/h?thread_id=5&wait=true"


@pytest.mark.parametrize("format", ["discord", "slack", "json"])
@pytest.mark.parametrize(
    "pasted",
    [
        "https://discord.com/api/webhooks/12/a-B_c",
        "https://discord.com/api/v6/webhooks/12/a-B_c/",
        "https://discord.com/api/v10/webhooks/12/a-B_c",
        "https://discordapp.com/api/webhooks/12/a-B_c",
        "https://ptb.discord.com/api/webhooks/12/a-B_c/slack",
        "https://canary.discordapp.com/api/v9/webhooks/12/a-B_c/github",
        "http://Discord.com/api/webhooks/12/a-B_c",
    ],
)
def test_every_form_of_discords_address_goes_to_version_10_in_its_format(format, pasted):
    current = "https://discord.com/api/v10/webhooks/12/a-B_c"
    made = request(format, coronation("Bo"), pasted)
    in_a_thread = request(format, coronation("Bo"), f"{pasted}?thread_id=5")
    assert made.url == f"{current}?wait=true"
    assert in_a_thread.url == f"{current}?thread_id=5&wait=true"
    assert json.loads(made.body) == sent("discord", coronation("Bo"))


@pytest.mark.parametrize("format", ["discord", "slack", "json"])
def test_slacks_own_address_gets_its_format_but_a_workflows_keeps_the_one_picked(format):
    event = coronation("Bo")
    own = request(format, event, "https://hooks.slack.com/services/T1/B2/abc")
    workflow = request(format, event, "https://hooks.slack.com/triggers/T1/2/abc")
    assert json.loads(own.body) == sent("slack", event)
    assert json.loads(workflow.body) == sent(format, event)


@pytest.mark.parametrize("host", ["relay.example", "discord.com.example", "notdiscord.com"])
def test_another_hosts_address_is_not_sent_to_discord(host):
    url = f"https://{host}/api/webhooks/12/abc"
    assert request("discord", coronation("Bo"), url).url == f"{url}?wait=true"
    assert request("json", coronation("Bo"), url).url == url


@pytest.mark.parametrize(
    ("public_url", "named"),
    [
        ("", "http://localhost"),
        ("https://spoof.example:8443", "https://spoof.example:8443"),
        ("https://me:secret@spoof.example", "https://spoof.example"),
        ("https://王.example", "https://%E7%8E%8B.example"),
    ],
)
def test_discord_is_told_the_site_and_its_version(settings, public_url, named):
    settings.PUBLIC_URL = public_url
    user_agent = request("discord", coronation("Bo")).headers["User-Agent"]
    assert re.fullmatch(rf"DiscordBot \({re.escape(named)}, \d\S*\) SpoofLeague", user_agent)
    assert request("slack", coronation("Bo")).headers["User-Agent"] == "SpoofLeague"
