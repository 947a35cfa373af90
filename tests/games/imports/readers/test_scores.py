import pytest

from tests.games.imports.files import asked, read

DAY = "2026-03-02"


def sheet(header, *rows):
    return "\n".join([header, *(f"{DAY},{row}" for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Date,Home,Away,HG,AG", "Ash,Bo,2,1", "Bo,Di,0,3"),
        sheet("Date,Player 1,Player 2,Result", "Ash,Bo,10-4", "Bo,Di,7–10"),
        sheet("Date,Player 1,Player 2,Score", "Ash,Bo,21:19", "Bo,Di,15:21"),
        sheet("", "Ash,Bo,10-4", "Bo,Di,7-10"),
        sheet("", "Ash,10,4,Bo", "Bo,7,10,Di"),
        sheet("", "10,Ash,4,Bo", "7,Bo,10,Di"),
        sheet("Date,Game,Player,Points", "1,Ash,10", "1,Bo,4"),
        sheet("Date,Game,Player,Result", "1,Ash,2", "1,Bo,1", "2,Ash,3", "2,Bo,1"),
        sheet("Date,Game,Player,Result", "1,Ash,-2", "1,Bo,1"),
        sheet("Date,Game,Player,Rank", "1,Ash,12", "1,Bo,7"),
        sheet("Date,Game,Player,Rank", "1,Ash,120", "1,Bo,700"),
        sheet("Date,Ash,Bo,Di", "2,3,5", "4,,1"),
        sheet("Date,1st,2nd", "Ash 10,Bo 8"),
        sheet("Date,1st,2nd", "Ash: 10 pts,Bo: -8 pts"),
        sheet("Date,1st,2nd", "10 Ash,8 Bo"),
        sheet("Date,1st,2nd,3rd", "Ash [10],Bo,Di", "Bo [9],Di,Ash"),
        sheet("Date,Winner,Loser", "Ash - 2,Bo - 1", "Bo - 2,Ash - 0"),
        sheet("Date,Players,Loser", "Ash (10)/Bo (8),Bo", "Ash (4)/Di (8),Ash"),
    ],
)
def test_scores_give_no_games_and_no_question(text):
    reading = read(text)
    assert (reading.games, asked(reading)) == ([], [])
    assert "look like scores" in reading.missing


@pytest.mark.parametrize(
    ("text", "loser"),
    [
        (sheet("Date,Winner,Score,Loser,Score", "Ash,10,Bo,4"), "Bo"),
        (sheet("Date,1st,Points,2nd,Points", "Ash,10,Bo,4"), "Bo"),
        (sheet("", "Ash,Di,Bo,3,2", "Bo,Ash,Di,4,2"), "Bo"),
        (sheet("Date,1st,2nd", "Player 1,Guest 7"), "Guest 7"),
        (sheet("Date,1st,2nd,3rd,4th", "Tom 1,Ann 1,Ann 2,Tom 2"), "Tom 2"),
        (sheet("Date,1st,2nd", "Ann (2),Tom (2)", "Ann,Tom"), "Tom (2)"),
        (sheet("Date,1st,2nd", "Ash,Agent 47"), "Agent 47"),
    ],
)
def test_other_numbers_stop_nothing(text, loser):
    assert read(text).games[0].loser == loser


def test_names_with_numbers_can_be_vouched_for():
    text = sheet("Date,1st,2nd", "Studio 54,Agent 47")
    assert read(text, numbered_names="names").games[0].loser == "Agent 47"
    assert read(text, known=["Studio 54", "Agent 47"]).games[0].loser == "Agent 47"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Players,Loser\nWeek one,Ash/Bo,Bo", "has “Week one” and no date"),
        ("Ash,Bo,Di\nW,L,W", "Games need dates"),
        (f"{DAY} Ash Bo\n{DAY} Bo Ash", "one column"),
        (sheet("Date,Name", "Ash", "Bo"), "no column says who lost"),
    ],
)
def test_a_refusal_names_its_cause_and_asks_nothing(text, cause):
    reading = read(text)
    assert (cause in reading.missing, asked(reading)) == (True, [])
