"""Telling "the bill" and "May 2026" from Bill and May. It only sets a default, for English."""

from calendar import month_abbr, month_name

import regex

MONTHS = "|".join([*month_abbr[1:], *month_name[1:], "Sept"])
_NAMES_THAT_ARE_WORDS = regex.compile(
    """ace|amber|an|angel|art|august|autumn|baker|banks|bar|basil|bear|beer|bell|berry|big|bill|bishop
    |black|bob|boss|brandy|brook|brown|buck|bud|buddy|buzz|cake|can|candy|captain|carol|case|cash|cat
    |chance|chase|cherry|chief|chip|chips|chuck|clay|cliff|coach|coffee|coin|coke|cole|cook|cookie
    |crown|crystal|curry|daisy|dash|dawn|day|dean|do|doc|don|dot|drew|duke|earl|eve|faith|fern|flash
    |fox|frank|game|gene|gin|ginger|glen|grace|grant|gray|green|grey|guest|guy|hall|harry|hazel|he
    |heath|heather|hill|holly|honey|hope|hunter|iris|ivy|jack|jade|jay|jet|joy|june|junior|ken|king
    |kit|lance|lane|lee|lily|long|loser|lucky|major|man|march|mark|mason|mat|max|may|me|mike|miles
    |min|mo|my|new|nick|no|norm|olive|page|park|pat|pearl|peg|penny|pepper|pint|pip|pizza|pop|poppy
    |porter|price|prince|queen|rain|ray|red|reed|rich|river|rob|robin|rocky|rod|rose|round|ruby
    |rusty|sage|sandy|sherry|skip|sky|so|soda|son|spike|spoof|spoon|star|stew|stone|storm|sue|summer
    |sun|sunny|tab|tea|tiny|tom|tony|van|victor|violet|wade|ward|warren|white|will|win|winter|wolf
    |wood|young""",
    regex.IGNORECASE | regex.VERBOSE,
)
_ARTICLE = r"\b(?:the|a|an|my|your|his|our|their|another|every) $"
_DONE_BY_A_PERSON = r"['’]s\b| (?:was|lost|won|owes|buys|bought|pays|says|said|called|cheated)\b"
_AFTER_WILL_OR_MAY = r" (?:be|have|not|pay|buy|bring|do|get|need|settle|I|we|you|he|she|they|it)\b"
_BEFORE_A_MONTH = (
    r"\b(?:in|since|until|during|early|mid|last|next|end of|\d\d?(?:st|nd|rd|th)(?: of)?)[ -]$"
)
_AFTER_A_MONTH = r"[ ,/-]+(?:(?:19|20)\d\d|['’]\d\d|\d\d?(?:st|nd|rd|th))\b| \d\d?(?:$|[,.;)])"
_CONTEXT = 20  # characters on each side


def reads_as_a_word(text: str, start: int, end: int, name: str) -> bool:
    """Whether this part of the text, which is spelled as `name` is, may not mean the person."""
    typed = text[start:end]

    def follows(pattern: str) -> bool:
        return bool(regex.search(pattern, text[max(start - _CONTEXT, 0) : start], regex.I))

    def precedes(pattern: str) -> bool:
        return bool(regex.match(pattern, text[end : end + _CONTEXT], regex.I))

    if regex.fullmatch(MONTHS, typed, regex.I) and not precedes(_DONE_BY_A_PERSON):
        ends_a_date = follows(r"\b\d\d? $") and not precedes(r" \p{L}")
        if ends_a_date or follows(_BEFORE_A_MONTH) or precedes(_AFTER_A_MONTH):
            return True
    is_a_word = bool(_NAMES_THAT_ARE_WORDS.fullmatch(typed))
    if follows(_ARTICLE):
        return is_a_word or (typed.islower() and " " not in name)
    if typed.lower() in ("will", "may") and precedes(_AFTER_WILL_OR_MAY):
        return True
    lacks_its_capital = typed.islower() and not name.islower()
    return is_a_word and lacks_its_capital and not precedes(_DONE_BY_A_PERSON)
