import json

import pytest

from games.imports.readers.results import Unreadable
from tests.games.imports.files import FIVE_GAMES, asked, read, results, sample


@pytest.fixture
def export():
    return json.loads(sample("bg-stats.json"))


def one_play(export, ranks, winners, **more):
    scores = [
        {"playerRefId": ref, "rank": rank, "winner": bool(winner)}
        for ref, (rank, winner) in enumerate(zip(ranks, winners, strict=True), 1)
    ]
    export["plays"] = [{**export["plays"][0], "playerScores": scores, **more}]
    return read(json.dumps(export))


@pytest.mark.parametrize(
    ("ranks", "winners", "outcome"),
    [
        ((1, 3, 2), (1, 0, 0), "bo"),
        ((0, 0, 0), (1, 0, 1), "bo"),
        ((1, 2, 2), (1, 0, 0), "won by ash"),
        ((1, 0, 0), (1, 0, 0), "won by ash"),
        ((1, 2, 0), (1, 0, 0), "won by ash"),
    ],
)
def test_a_sole_worst_rank_or_non_winner_loses_and_else_one_winner_wins(
    export, ranks, winners, outcome
):
    assert results(one_play(export, ranks, winners))[0][2] == outcome


@pytest.mark.parametrize(
    ("winners", "more", "reason"),
    [
        ((1, 0), {"ignored": True}, "ignored"),
        ((1, 0), {"usesTeams": True}, "teams"),
        ((1,), {}, "solo"),
        ((1, 1, 0, 0), {}, "neither one loser nor one winner"),
        ((0, 0), {}, "neither one loser nor one winner"),
    ],
)
def test_other_plays_are_listed_as_skipped_but_are_not_bad(export, winners, more, reason):
    reading = one_play(export, [0] * len(winners), winners, **more)
    (skipped,) = reading.skipped
    assert (reading.games, skipped.row, skipped.bad) == ([], 1, False)
    assert reason in skipped.reason


def test_a_play_with_a_broken_date_is_bad(export):
    assert one_play(export, (1, 2), (1, 0), playDate=None).skipped[0].bad


def test_the_anonymous_player_gets_no_record(export):
    export["players"][1]["isAnonymous"] = True
    assert "anonymous" in one_play(export, (1, 2), (1, 0)).skipped[0].reason


def test_two_players_of_one_name_stay_two(export):
    export["players"][1]["name"] = "Ash"
    reading = one_play(export, (1, 2), (1, 0))
    assert reading.games[0].players == ("Ash", "Ash (2)")
    assert "Two players are called “Ash”" in reading.notices[0]


def test_with_no_board_game_named_spoof_it_asks_which(export):
    export["games"][0]["name"] = "Three coins"
    assert asked(read(json.dumps(export))) == ["board_game"]
    assert results(read(json.dumps(export), board_game="1")) == FIVE_GAMES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"plays": [', "broken at line 1"),
        ('```json\n{"plays": []}\n```', "broken at line 1"),
        ('{"league": {}}', "not a BG Stats export"),
        ("[" * 100_000, "nested more than 32"),
        ('{"plays": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=["cut short", "in a code fence", "other JSON", "deep", "long number"],
)
def test_other_json_is_refused_with_the_cause(text, message):
    with pytest.raises(Unreadable, match=message):
        read(text)


def test_brackets_in_a_comment_are_not_nesting(export):
    comment = '\\"' + "[" * 50
    assert one_play(export, (1, 2), (1, 0), comments=comment).games[0].note == comment
