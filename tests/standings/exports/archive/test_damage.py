import json
import random
from functools import reduce
from operator import getitem

import pytest
from django.db import transaction

from spoofleague.leagues.models import League, Player
from standings.exports.archive import format
from standings.exports.archive.reader import BadArchive, batches, open_archive
from tests.standings.exports.archive.conftest import exported, restored
from tests.stored.league import REFEREED, RETRIED

DAMAGE = [
    ("league.time_zone", "Mars/Olympus", "league: That time zone is unknown"),
    ("league.slug", "a/b", r"\$.league.slug"),
    ("league.invite_code", "chosen", "unknown field `invite_code`"),
    ("exported_by", 9, "there is no member 9"),
    ("players.1.name", "ASH", r"players\[1\]: two players are called ASH"),
    ("players.6.id", 2**63 - 1, r"\$.players\[6\].id"),
    ("players.1.merged_into", 10**9, "no player 1000000000 to be merged into"),
    ("members.1.number", 1, r"members\[1\]: members must be numbered"),
    ("seasons.0.end", "2020-01-01", r"seasons\[0\]: it ends before it starts"),
    ("championships.0.draw.withdrawn", [10**9], r"championships\[0\]: there is no player"),
    ("championships.0.draw.rounds.0.tables.0.order", None, "not those who went through"),
    ("championships.0.draw.spoon_table", None, "not of the first round's stuckees"),
    ("games.1.uuid", str(RETRIED), r"games\[1\]: .* is in the file twice"),
    ("games.1.state", "staged", r"games\[1\]: .*\$.state"),
    ("games.2.lineup", [], r"games\[2\]: A game needs from 2 to 30 players"),
    ("games.2.decided", 10**9, r"games\[2\]: there is no player 1000000000"),
    ("games.3.note", "a\x00b", r"games\[3\]: .*\$.note"),
    ("games.3.played_at", "0001-01-01T00:00:00Z", "`played_at` is not between 1900 and 2999"),
    ("games.6.rounds.2.total", 5, r"games\[6\]: Round 3"),
    ("activity.0.action", "juggled", r"activity\[0\]: the action 'juggled' is unknown"),
    ("weeks.0.start", "2025-02-25", "weeks do not start on 2025-02-25"),
    ("weeks.0.start", "2025-03-24", "clock is behind"),
    ("decisions.0.week", "2020-01-06", r"decisions\[0\]: there is no week 2020-01-06"),
]


def changed(archive, path, value):
    archive = json.loads(json.dumps(archive))
    reduce(getitem, path[:-1], archive)[path[-1]] = value
    return archive


def test_damage_is_named_with_its_place_and_saves_nothing(crew):
    archive = exported(crew)
    for path, value, message in DAMAGE:
        steps = [int(step) if step.isdigit() else step for step in path.split(".")]
        with pytest.raises(BadArchive, match=message):
            restored(changed(archive, steps, value))
        assert (League.objects.count(), Player.objects.count()) == (1, 8)


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"date,players,loser", b'{"format": "spoofleague", "version": 1, "le',
     b'{"format": "\xff"}', b'{"format": "spoofleague", "version": "1"}', b'{"a":' * 100_000],
    ids=lambda content: repr(content[:44]),
)  # fmt: skip
def test_what_is_not_an_export_is_refused(content):
    with pytest.raises(BadArchive, match=r"is not an? .*export\.json"):
        open_archive(content)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from places(inner, (*path, key))


SHAPES = {
    "championships": format.Championship,
    "games": format.Game,
    "activity": format.Activity,
    "weeks": format.Week,
    "decisions": format.Decision,
}


def read_every_row(archive):
    """As a restore does. Most damage is found so, with no league to fill and remove again."""
    opened = open_archive(json.dumps(archive).encode())
    for section, shape in SHAPES.items():
        list(batches(section, getattr(opened, section), shape, lambda row: row))


def test_any_changed_value_gives_a_clear_error_or_a_league_that_opens(crew):
    archive, dice, opened = exported(crew), random.Random(6), 0
    everywhere = list(places(archive))
    # Each kind of place is as likely as another, however many rows have it.
    kinds = {}
    for path in everywhere:
        kinds.setdefault(tuple(step for step in path if isinstance(step, str)), []).append(path)
    for paths in kinds.values():
        path = dice.choice(paths)
        alike = reduce(getitem, dice.choice(paths), archive)
        value = dice.choice([alike, alike, None, [], "", 0, 2**70, crew.id("Di"), "\ud800"])
        if json.dumps(value) == json.dumps(reduce(getitem, path, archive)):
            continue
        with transaction.atomic():
            try:
                read_every_row(damaged := changed(archive, path, value))
                again = restored(damaged)
            except BadArchive:
                continue
            for route in ("activity/", "crowns/", "crowns/2025-02-24/", f"games/{REFEREED}/"):
                assert again.api.get(again.route(route)).status_code in (200, 404), (path, value)
            assert again.api.get(again.route("championships/")).status_code == 200, (path, value)
            opened += 1
            transaction.set_rollback(True)
    assert opened > 5
