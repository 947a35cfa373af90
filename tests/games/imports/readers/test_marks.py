"""A column for each player, and a result repeated on each player's row."""

import pytest

from tests.games.imports.files import asked, read, reasons, results

DAY = "2026-03-02"
TWO = [(DAY, "ash bo di", "di"), (DAY, "ash bo", "ash")]


def sheet(header, *rows):
    return "\n".join([f"Date,{header}", *(f"{DAY},{row}" for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Ash,Bo,Di", "w,W,l", "L,W,-"),
        sheet("Ash,Bo,Di", "Won,Won,Lost", "Lost,Won,—"),
        f"Date,Ash,Bo,Di\n{DAY},Won,Won,Lost\n,Lost,Won,–",
        sheet("Ash,Bo,Di", "x,x,L", "L,X,"),
        sheet("Ash,Bo,Di,Rounds,Pub,Notes", "W,W,L,7,Crown,close", "L,W,,3,Crown,"),
        sheet("Ash,Bo,Di,Cy", "W,W,L,", "L,W,,") + "\nTotal,1,0,1,0",
        sheet("Ash,Bo,Di,Loser", "✓,✓,✓,Di", "✓,✓,,ash"),
        sheet("Ash,Bo,Di,Loser", "✔️,✔,✔,Di", "✔,✔,✗,Ash"),
        sheet("Ash,Bo,Di,Loser", "1,1,1,Di", "1,1,0,Ash"),
        sheet("Ash,Bo,Di,Loser", "TRUE,TRUE,TRUE,Di", "TRUE,TRUE,FALSE,Ash"),
        sheet("Ash,Bo,Di,Loser", "W,W,L,Di", "L,W,,Ash"),
        "Spoof night\n" + sheet("Ash,Bo,Di", "W,W,L", "L,W,").replace(",", ";"),
    ],
)
def test_evident_marks_need_no_question(text):
    assert results(read(text, known=["Ash", "Bo", "Di"])) == TWO
    assert results(read(text)) == TWO


def test_a_player_may_be_called_victor():
    assert results(read(sheet("Ash,Victor", "W,L", "L,W")))[0] == (DAY, "ash victor", "victor")


def test_one_winner_among_the_marks_makes_a_prize_game():
    for text in (sheet("Ash,Bo,Di", "W,L,L"), sheet("Ash,Bo,Di,Winner", "x,x,x,Ash")):
        assert results(read(text)) == [(DAY, "ash bo di", "won by ash")]


def test_ones_and_noughts_alone_are_asked_about():
    text = sheet("Ash,Bo,Di", "0,0,1", "1,0,")
    assert asked(read(text)) == ["mark:0", "mark:1"]
    assert results(read(text, **{"mark:1": "lost", "mark:0": "played"})) == TWO
    assert "who lost" in read(text, **{"mark:1": "played", "mark:0": "absent"}).missing


def test_numbers_that_may_be_places_are_asked_about():
    text = sheet("Ash,Bo,Di", "1,2,3", "2,1,")
    assert asked(read(text)) == ["numbers"]
    assert results(read(text, numbers="places")) == TWO
    assert "scores" in read(text, numbers="scores").missing


def test_scores_beside_a_loser_only_say_who_played():
    text = sheet("Ash,Bo,Di,Loser", "12,30,8,Di", "25,8,,Ash")
    assert results(read(text, known=["Bo"])) == TWO


def test_ticks_alone_say_nothing_of_who_lost():
    reading = read(sheet("Ash,Bo,Di", "x,x,x", "x,x,"))
    assert (asked(reading), "add a column headed Loser" in reading.missing) == ([], True)


def test_a_column_that_may_be_nobodys_is_asked_about():
    assert asked(read(sheet("Ash,Bo,Rematch", "W,L,yes", "L,W,no"))) == ["column_4"]


@pytest.mark.parametrize(
    ("row", "reason"),
    [("W,L,W,Ash", "two losers"), ("W,L,,Di", "two losers"), ("W,W,,", "neither")],
)
def test_marks_that_give_no_one_result_make_a_bad_row(row, reason):
    assert reason in reasons(read(sheet("Ash,Bo,Di,Loser", "L,W,W,Ash", row)))[3]


def test_a_winners_name_may_be_on_every_row_or_on_the_first():
    for later in ("Bo", ""):
        text = sheet("Game,Player,Winner", "1,Ash,Bo", f"1,Bo,{later}", f"1,Di,{later}")
        assert results(read(text)) == [(DAY, "ash bo di", "won by bo")]


def test_rows_of_one_game_that_name_different_winners_spoil_it():
    reading = read(sheet("Game,Player,Winner", "1,Ash,Ash", "1,Bo,Bo", "1,Di,Ash"))
    assert (reading.games, list(reasons(reading))) == ([], [3])


def test_a_player_who_is_mostly_away_is_not_left_out():
    text = sheet("Ash,Bo,Cy", "W,L,away", "L,W,away", "W,W,L")
    assert asked(read(text)) == ["column_4"]
    assert asked(read(text, known=["Cy"])) == ["mark:away"]
    assert results(read(text, known=["Cy"], **{"mark:away": "absent"}))[2][1:] == (
        "ash bo cy",
        "cy",
    )


def test_a_column_headed_paid_is_not_taken_for_a_player():
    text = sheet("Ash,Bo,Cy,Paid,loser", "x,x,x,x,Ash", "x,x,,,Bo")
    assert asked(read(text)) == ["column_5"]


def test_a_dash_for_a_result_is_an_empty_cell():
    text = sheet("game,player,result", "1,Ash,W", "1,Bo,-", "1,Cy,L")
    assert results(read(text)) == [(DAY, "ash bo cy", "cy")]


def test_a_numbered_game_may_have_a_time_on_each_row():
    text = f"game,date,time,player,result\n1,{DAY},23:55,Ash,W\n1,,23:59,Bo,W\n1,,00:04,Cy,L"
    assert results(read(text)) == [(DAY, "ash bo cy", "cy")]


def test_a_game_that_its_times_split_is_not_saved_a_player_short():
    reading = read(sheet("time,player,result", "20:00,Ash,W", "20:01,Bo,W", "20:01,Cy,L"))
    assert [game.players for game in reading.games] == [("Ash",)]  # which the plan refuses
    assert "Row 2, which has a time of its own" in reasons(reading)[3]


@pytest.mark.parametrize(("won", "lost"), [("Voitto", "Tappio"), ("V", "T"), ("勝ち", "負け")])
@pytest.mark.parametrize("known", [[], ["Bo"]])
def test_marks_in_any_language_are_asked_about(won, lost, known):
    text = sheet("Ash,Bo,Di", f"{won},{won},{lost}", f"{lost},{won},")
    answers = {f"mark:{won.lower()}": "won", f"mark:{lost.lower()}": "lost"}
    assert asked(read(text, known)) == list(answers)
    assert results(read(text, known, **answers)) == TWO


def test_the_leagues_players_tell_marks_under_names_from_names_under_headings():
    marks, names = sheet("Ash,Bo", "Voitto,Tappio"), sheet("Koti,Vieras", "ash,bo")
    assert asked(read(marks, ["Ash"])) == ["mark:voitto", "mark:tappio"]
    assert asked(read(names, ["Ash"])) == ["finishing_order"]
