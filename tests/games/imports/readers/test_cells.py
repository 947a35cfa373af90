from hypothesis import given, settings
from hypothesis import strategies as st

from games.imports.readers.cells import guard, join_names, split_names, unguard
from spoofleague.leagues.text import name_key

PIECES = st.sampled_from([*"AB ,;/&|+\"'=-@", " and ", "n/a", "none"])
TEXTS = st.lists(PIECES, min_size=1, max_size=5).map("".join).map(str.strip).filter(bool)


@settings(max_examples=100)
@given(st.lists(TEXTS, min_size=2, max_size=4), st.booleans())
def test_joined_names_split_back_whatever_they_hold(names, are_known):
    known = {name_key(name) for name in names} if are_known else ()
    assert split_names(join_names(names), known) == names


@given(TEXTS)
def test_guarded_text_is_no_formula_and_comes_back(text):
    assert guard(text)[0] not in "=+-@"
    assert unguard(guard(text)) == text
