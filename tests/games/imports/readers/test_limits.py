import pytest

from games.imports.readers import results
from games.imports.readers.results import TooLarge
from tests.games.imports.files import read, sample


def test_a_file_past_20_mb_is_refused():
    with pytest.raises(TooLarge, match="larger than 20 MB"):
        read(b"," * (20 * 2**20 + 1))


def test_a_file_past_200_000_games_is_refused():
    with pytest.raises(TooLarge, match="more than 200,000 games"):
        read("date,players,loser\n" + "2026-03-02,A/B,A\n" * 200_001)


@pytest.mark.parametrize("name", ["finishing-order.csv", "row-per-player.csv", "bg-stats.json"])
def test_the_limit_counts_games_and_not_rows(name, monkeypatch):
    monkeypatch.setattr(results, "MAX_GAMES", 5)
    assert len(read(sample(name)).games) == 5
    monkeypatch.setattr(results, "MAX_GAMES", 4)
    with pytest.raises(TooLarge):
        read(sample(name))


def test_only_columns_that_hold_something_count():
    assert len(read("date,players,loser\n2026-03-02,A/B,A" + "," * 16_000).games) == 1
    with pytest.raises(TooLarge, match="Row 2 has more than 200 columns"):
        read("date,players,loser\n2026-03-02,A/B,A" + ",x" * 200)


def test_a_file_of_empty_lines_is_refused_unread():
    with pytest.raises(TooLarge, match="1,500,000 lines"):
        read("date,players,loser" + "\n" * 2_000_000)
