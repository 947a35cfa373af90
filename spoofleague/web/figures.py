"""Figures for display. Halves round away from zero, as people expect. Pure."""

from fractions import Fraction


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
