import pytest

from tests.games.imports.files import FIVE_GAMES, asked, read, reasons, results, sample

DAY = "2026-03-02"
THREE = [(DAY, "ash bo di", "di")]
PRIZE = [(DAY, "ash bo di", "won by ash")]


@pytest.mark.parametrize(
    "names",
    [
        *("Ash, Bo, Di", "Ash;Bo;Di", "Ash / Bo/Di", "Ash & Bo&Di", "Ash and Bo AND Di"),
        *(
            "Ash, Bo, and Di",
            "Ash, Bo & Di,",
            "Ash + Bo + Di",
            "Ash, Bo, Di, N/A",
            "Ash\xa0and\xa0Bo; Di",
        ),
    ],
)
def test_names_may_be_joined_in_any_usual_way(names):
    assert results(read(f"date\tplayers\tloser\n{DAY}\t{names}\tDi")) == THREE


def test_and_inside_a_name_joins_nothing():
    (game,) = read(f"date,players,loser\n{DAY},Sandy and Andy Rand,Sandy").games
    assert game.players == ("Sandy", "Andy Rand")


def test_a_players_name_that_holds_a_joiner_stays_whole():
    text = f"date\tplayers\tloser\n{DAY}\tSmith, Jo, AC/DC and Bo\tAC/DC"
    (game,) = read(text, known=["Smith, Jo", "AC/DC"]).games
    assert (game.players, game.loser) == (("Smith, Jo", "AC/DC", "Bo"), "AC/DC")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"date,players,winner\n{DAY},Ash/Bo/Di,Ash", PRIZE),
        (f"date,players,winner,loser\n{DAY},Ash/Bo/Di,Ash,Di", THREE),
        (f"date,players,winner,loser,kind\n{DAY},Ash/Bo/Di,Ash,Di,Prize", PRIZE),
        (f"date,players,winners\n{DAY},Ash/Bo/Di,Ash/Bo", THREE),
        (f"date,winners,loser\n{DAY},Ash/Bo,Di", THREE),
        (f"date,winner,losers\n{DAY},Ash,Bo/Di", PRIZE),
        (f"date,loser,others\n{DAY},Di,Ash/Bo", THREE),
        (f"date,Player 1,Player 2,Player 3,Player 4,loser\n{DAY},Di,Ash,Bo,-,Di", THREE),
        (f"date,players,names,loser\n{DAY},3,Ash/Bo/Di,Di", THREE),
        (f"date,players,loser,logged by\n{DAY},Ash/Bo/Di,Di,Bo", THREE),
        (f"Timestamp,Date,players,loser\n2026-04-01 10:00,{DAY},Ash/Bo/Di,Di", THREE),
        (f"date,game,players,loser\n{DAY},Spoof,Ash/Bo/Di,Di\n{DAY},Darts,Ash/Bo,Bo", THREE),
        (f"date,players,loser\n{DAY},X/Y,X", [(DAY, "x y", "x")]),
        (f"3rd,date,2nd,1st\nDi,{DAY},Bo,Ash", THREE),
        (f"date,1,2,3\n{DAY},Ash,Bo,Di", THREE),
        (f"date,First,Second place,Third,Last\n{DAY},Ash,Bo,,Di", THREE),
        (f"date,Winner,2nd,3rd,4th\n{DAY},Ash,Bo,Di,n/a", THREE),
        (f"date,1st,2nd,3rd,kind\n{DAY},Ash,Bo,Di,prize", PRIZE),
        (f"date,finishing order\n{DAY},Ash/Bo/Di", THREE),
        (f"date,player,place\n{DAY},Di,3rd\n{DAY},Ash,1st\n{DAY},Bo,2nd", THREE),
        (f"game,date,name,lost\n1,{DAY},Ash,\n,,Bo,\n,,Di,x", THREE),
        (f"game,date,name,won\n1,{DAY},Ash,yes\n1,{DAY},Bo,\n1,{DAY},Di,", PRIZE),
        (f"game,date,name,is_loser\n1,{DAY},Ash,0\n1,{DAY},Bo,0\n1,{DAY},Di,1", THREE),
        (f"7,{DAY},Ash,W\n7,{DAY},Bo,W\n7,{DAY},Di,L", THREE),
    ],
)
def test_a_layout_gives_its_stuckee_or_winner(text, expected):
    assert results(read(text)) == expected


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Ash/Bo,Di,", "The loser, “Di”, is not among the players."),
        ("Ash/Bo,,", "Nobody is named as the loser."),
        (",Ash,", "There are no players."),
        ("Ash/Bo,Ash,ash", "“Ash” is both the winner and the loser."),
        ("Ash/Bo/Di,Ash/Bo,", "There are 2 losers, and a game has one stuckee or one winner."),
    ],
)
def test_a_row_without_a_result_says_why(row, reason):
    assert reasons(read(f"date,players,loser,winner\n{DAY},{row}")) == {2: reason}


def test_seats_with_no_result_are_not_taken_for_a_finishing_order():
    text = f"date,player 1,player 2,player 3\n{DAY},Di,Bo,Ash"
    assert asked(read(text)) == ["finishing_order"]
    assert results(read(text, finishing_order="loser_first")) == THREE


def test_with_no_header_only_a_person_can_tell_a_loser_from_a_winner():
    text = f"{DAY},Ash/Bo/Di,Di"
    assert asked(read(text)) == ["column_3"]
    assert results(read(text, column_3="loser")) == THREE


def test_a_person_can_change_how_a_column_is_read():
    text = f"date,players,winner\n{DAY},Ash/Bo/Di,Di"
    assert results(read(text, column_3="loser")) == THREE
    assert "No column holds the players" in read(text, column_2="note").missing


@pytest.mark.parametrize("header", ["", "date,1st,2nd,3rd\n"])
def test_notes_straight_after_the_names_are_no_player(header):
    reading = read(f"{header}{DAY},Ash,Bo,Di,soda run\n{DAY},Di,Ash,Bo,what a finish that was\n")
    assert results(reading) == [*THREE, (DAY, "ash bo di", "bo")]
    assert reading.games[0].note == "soda run"


def test_a_last_column_that_may_be_a_name_or_a_note_is_asked_about():
    text = f"{DAY},Ash,Bo,Di,Rematch\n{DAY},Di,Ash,Bo,\n"
    assert asked(read(text)) == ["column_5"]
    assert results(read(text, column_5="note"))[:1] == THREE


def test_a_note_among_the_names_is_a_bad_row():
    reading = read(f"{DAY},Ash,Bo,Di\n{DAY},Di,Ash,Bo\n{DAY},Di,Ash,the best game this year\n")
    assert "reads like a note" in reasons(reading)[3]


def test_a_bad_first_row_is_not_mistaken_for_a_title():
    assert list(reasons(read(f"2026-0302,Ash,Bo\n{DAY},Bo,Ash\n"))) == [1]


def test_a_team_in_one_cell_is_a_bad_row_until_a_person_says_what_it_is():
    text = f"date,1st,2nd\n{DAY},Ash/Bo,Di"
    assert "looks like a team" in reasons(read(text))[2]
    assert results(read(text, joined_names="several")) == THREE
    assert read(text, joined_names="one").games[0].players == ("Ash/Bo", "Di")


def test_rows_of_one_game_need_not_be_together():
    header, *rows = sample("row-per-player.csv").decode().splitlines()
    by_player = sorted(rows, key=lambda row: row.split(",")[2])
    assert sorted(results(read("\n".join([header, *by_player])))) == FIVE_GAMES


def test_game_numbers_may_start_again_each_day():
    text = f"game,date,player,result\n1,{DAY},A,W\n1,{DAY},B,L\n1,2026-03-03,A,L\n1,2026-03-03,B,W"
    assert results(read(text)) == [(DAY, "a b", "b"), ("2026-03-03", "a b", "a")]


@pytest.mark.parametrize("bad", [f"{DAY},Bo,maybe", "2026-02-30,Bo,W", f"{DAY},,W"])
def test_one_bad_row_spoils_its_whole_game(bad):
    reading = read(f"game,date,player,result\n1,{DAY},Ash,W\n1,{bad}\n1,{DAY},Di,L")
    assert reading.games == []
    assert 3 in reasons(reading)


def test_ranks_that_were_turn_order_give_way_to_the_results():
    rows = [f"1,{DAY},Di,1,L", f"1,{DAY},Ash,2,W", f"1,{DAY},Bo,3,L"]
    reading = read("\n".join(["game,date,player,rank,result", *rows]))
    assert results(reading) == PRIZE
    assert "turn order" in reading.notices[0]


def test_a_file_with_no_dates_says_so():
    assert "No column holds dates" in read("players,loser\nAsh/Bo,Bo").missing


def test_a_column_that_is_left_out_is_mentioned():
    reading = read(f"date,players,loser,weather\n{DAY},Ash/Bo/Di,Di,rain")
    assert reading.notices == ["Left out: Column D, “weather”."]


@pytest.mark.parametrize(
    "text",
    [
        f"date,name,players,loser\n{DAY},Cy,Ash/Bo/Di,Di",
        f"date,others,players,loser\n{DAY},Cy,Ash/Bo/Di,Di",
        f"date,name,player 1,player 2,player 3,loser\n{DAY},Cy,Ash,Bo,Di,Di",
        f"date,name,1st,2nd,3rd\n{DAY},Cy,Ash,Bo,Di",
        f"date,name,winners,loser\n{DAY},Cy,Ash/Bo,Di",
    ],
)
def test_whoever_sent_a_form_is_not_seated_unasked(text):
    assert asked(read(text)) == ["column_2"]
    assert results(read(text, column_2="ignore")) == THREE


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        (f"date,present,players,loser\n{DAY},Ash/Bo/Cy,Ash/Bo,Bo", ["column_2", "column_3"]),
        (f"date,name,player,result\n{DAY},Cy,Ash,W\n{DAY},Cy,Bo,L", ["column_2", "column_3"]),
        (f"date,name,Ash,Bo,loser\n{DAY},Cy,x,x,Bo\n{DAY},Bo,x,x,Bo", ["column_2"]),
    ],
)
def test_columns_that_may_each_be_the_players_are_asked_about(text, questions):
    assert asked(read(text)) == questions


def test_a_name_beside_the_players_is_seated_if_a_person_says_so_or_they_are_its_opponents():
    row = f"{DAY},Ash,Bo/Di,Di"
    assert results(read(f"date,name,players,loser\n{row}", column_2="players")) == THREE
    assert results(read(f"date,name,opponents,loser\n{row}")) == THREE


@pytest.mark.parametrize(
    "text",
    [
        f"date,players,loser,,name,losses\n{DAY},Ash/Bo/Di,Di,,Cy,0\n,,,,Di,1",
        f"date,players,loser,,,losses\n{DAY},Ash/Bo/Di,Di,,Cy,0",
        f"date,,players,loser,,name,losses\n{DAY},,Ash/Bo/Di,Di,,Cy,0",
        f"date,Ash,Bo,Di,,name,losses\n{DAY},W,W,L,,Cy,0",
        f"name,wins,losses,,date,1st,2nd,3rd\nCy,3,2,,{DAY},Ash,Bo,Di\nDi,2,3",
    ],
)
def test_a_tally_beyond_an_empty_column_is_left_out(text):
    reading = read(text)
    assert results(reading) == THREE
    assert [notice[:9] for notice in reading.notices] == ["Left out:"]


def test_anything_else_beyond_an_empty_column_is_asked_about():
    text = f"date,1st,2nd,,3rd\n{DAY},Ash,Bo,,Di"
    assert asked(read(text)) == ["column_5"]
    assert results(read(text, column_5="place")) == THREE
    roster = f"date,winners,loser,,name\n{DAY},Ash/Bo,Di,,Cy\n,,,,Di"
    assert results(read(roster, column_5="ignore")) == THREE


def test_an_empty_column_before_the_result_or_the_notes_parts_nothing():
    reading = read(f"date,p1,p2,p3,,loser,,note\n{DAY},Ash,Bo,Di,,Di,,close")
    assert (results(reading), reading.games[0].note) == (THREE, "close")


@pytest.mark.parametrize(
    "text",
    [
        f"date,p1,p2,winner\n{DAY},Ash,Bo,1",
        f"date,p1,p2,loser\n{DAY},Ash,Bo,Player 2",
        f"date,players,loser\n{DAY},Ash/Bo,2\n{DAY},Ash/Bo,1",
    ],
)
def test_a_result_by_seat_gets_one_message(text):
    reading = read(text)
    assert ("holds seat numbers" in reading.missing, reading.skipped) == (True, [])


def test_players_may_be_called_by_numbers():
    assert results(read(f"date,p1,p2,loser\n{DAY},11,12,12")) == [(DAY, "11 12", "12")]


def test_a_sheet_of_other_board_games_says_so():
    text = f"date,title,players,loser\n{DAY},Darts,Ash/Bo,Bo"
    assert read(text, column_2="board_game").missing == "No row names Spoof as its board game."


@pytest.mark.parametrize(
    ("amount", "cents"),
    [
        *[("$1,200.50", 120050), ("1 200 kr.", 120000), ("CHF 1'200.5", 120050), ("20,-", 2000)],
        *[("EUR 3", 300), ("2,50 zł", 250), ("US$4", 400), ("¥500", 50000)],
    ],
)
def test_an_amount_may_have_a_currency_and_thousands(amount, cents):
    (game,) = read(f"date;players;loser;amount\n{DAY};A/B;A;{amount}").games
    assert game.amount_cents == cents


@pytest.mark.parametrize("amount", ["1.200", "1,200", "50p", "2k", "-3", "1.2.3"])
def test_an_amount_in_doubt_makes_a_bad_row(amount):
    reading = read(f"date;players;loser;amount\n{DAY};A/B;A;2\n{DAY};A/B;A;{amount}")
    assert "not a clear amount" in reasons(reading)[3]
