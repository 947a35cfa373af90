"""Money is stored in cents, and typed and shown as a decimal."""

from decimal import Decimal

_WHAT_AN_AMOUNT_IS = "An amount is from 0 to 999,999.99, with at most two decimals, such as 2.50."
# By the codes with which the form's field and the API's refuse one.
AMOUNT_ERRORS = dict.fromkeys(
    [
        "invalid",
        "min_value",
        "max_digits",
        "max_whole_digits",
        "max_decimal_places",
        "max_string_length",
    ],
    _WHAT_AN_AMOUNT_IS,
)


def amount_of(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2)


def cents_of(amount: Decimal | None) -> int | None:
    return None if amount is None else int(amount * 100)
