"""People's words in a message that is pasted into a chat. Pure."""

import unicodedata

from spoofleague.announcements.plain_text import without_links

# WhatsApp has no way to escape its markup, so each sign becomes its look-alike.
_LOOK_ALIKES = str.maketrans(
    {
        "*": "\N{ASTERISK OPERATOR}",
        "_": "\N{MODIFIER LETTER LOW MACRON}",
        "~": "\N{TILDE OPERATOR}",
        "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
        "|": "\N{DIVIDES}",
        "@": "@\N{ZERO WIDTH SPACE}",
    }
)


def as_text(words: str) -> str:
    """On one line, and with nothing that a chat would take for markup, a mention or a link."""
    return without_links(" ".join(words.split()).translate(_LOOK_ALIKES))


def as_name(name: str) -> str:
    """A Hebrew or Arabic name is set apart, or it would carry off the figures beside it."""
    if _runs_right_to_left(name):
        return f"\N{FIRST STRONG ISOLATE}{as_text(name)}\N{POP DIRECTIONAL ISOLATE}"
    return as_text(name)


def message(*lines: str) -> str:
    """Start no line with people's words, which could make it a quotation or a list."""
    return "\n".join(
        f"\N{LEFT-TO-RIGHT MARK}{line}" if _runs_right_to_left(line) else line for line in lines
    )


def _runs_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
