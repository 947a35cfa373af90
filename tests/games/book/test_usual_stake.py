from games.book.corrections import void_game
from games.book.queries import usual_stake


def test_the_usual_stake_is_the_most_used_however_it_was_typed(crew):
    crew.play("Ash Bo", "Bo", stake="crisps")
    assert usual_stake(crew.league) == ""
    for stake in ("the round", "The Round", "crisps", "the round", "", "", "", ""):
        crew.play("Ash Bo", "Bo", stake=stake)
    assert usual_stake(crew.league) == "the round"


def test_a_voided_game_makes_no_habit(crew):
    for _ in range(2):
        game = crew.play("Ash Bo", "Bo", stake="tea")
    void_game(crew.league, game.uuid, crew.owner)
    assert usual_stake(crew.league) == ""
