"""Keeping a chat from making a link of people's words. Pure."""

import re

_LETTER = r"(?:[A-Za-z]|[^\x00-\x7f\s])"
_DOT_OF_A_DOMAIN = re.compile(
    rf"""
    (?<=\S)\.(?={_LETTER}{{2}}|\d+\.\d)  # those of "J.R." and "+1.3" stay
    | (?<=[A-Za-z\d])[。．｡](?=[A-Za-z]{{2}})  # browsers take these for dots too
    """,
    re.VERBOSE,
)


def without_links(text: str) -> str:
    """It reads the same. A dot needs a look-alike: a host's name may hold a zero-width space."""
    text = text.replace("://", ":\N{ZERO WIDTH SPACE}//")
    return _DOT_OF_A_DOMAIN.sub("\N{ONE DOT LEADER}", text)
