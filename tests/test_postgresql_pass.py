import pytest

from tests.postgresql_pass import choose, kind_of

INSERT = "INSERT INTO t (a, b) VALUES (%s, %s)"


def test_a_test_that_sends_nothing_new_is_left_out():
    sent = {"race": [1], "wide": [1, 2, 3], "repeat": [2], "rare": [3, 4], "pure": []}
    assert choose(sent, always={"race"}) == ["race", "rare", "wide"]


def test_more_rows_make_no_new_kind_of_statement():
    assert kind_of(INSERT, ["Bo", 1]) == kind_of(f"{INSERT}, (%s, %s)", ["Cy", 2, "Ash", 3])
    assert kind_of(INSERT, ["Bo", 1]) != kind_of(INSERT.replace("b", "c"), ["Bo", 1])


@pytest.mark.parametrize("values", [["B\0", 1], ["Bo", 2**31], ["Bo" * 50, 1]])
def test_a_value_that_postgresql_may_refuse_makes_a_new_kind(values):
    assert kind_of(INSERT, values) != kind_of(INSERT, ["Bo", 1])
