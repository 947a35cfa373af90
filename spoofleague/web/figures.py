"""Figures for display. Halves round away from zero, as people expect. Pure."""

from fractions import Fraction

_NUMERALS = {
    **{"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90},
    **{"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1},
}


def _whole(number: float) -> int:
    return int(abs(number) + 0.5 + 1e-9)


def signed(number: Fraction | float) -> str:
    """To one decimal, with its sign: +1.5, −0.3, 0.0."""
    value = float(number)
    tenths = _whole(value * 10)
    return f"{'+' if value > 0 else '−'}{tenths / 10:.1f}" if tenths else "0.0"


def tone(over_par: Fraction | float) -> str:
    """The class that colours a figure as `signed` shows it."""
    return {"+": "bad", "−": "good"}.get(signed(over_par)[0], "level")


def percent(share: Fraction | float) -> str:
    return f"{_whole(float(share) * 100)}%"


def roman(number: int) -> str:
    numeral = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral
