"""`standings.tab.wording`."""

import re

SHORT_AND_SINGULAR = re.compile(r"([a-z]+ )?[a-z]*([a-rt-z]|ss)")
DETERMINER = re.compile(
    r"\b(a|an|the|one|two|three|some|all|my|our|your|his|her|their|next|every\w*|\w+thing)\b"
)


def article_for(stake: str) -> str:
    """What makes "Bo owes a soda run" of a stake. Where it might be wrong, there is none."""
    if not SHORT_AND_SINGULAR.fullmatch(stake) or DETERMINER.search(stake):
        return ""
    return "an " if stake[0] in "aeiou" else "a "
