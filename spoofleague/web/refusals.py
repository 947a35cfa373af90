"""How a write says no. Pages and the API turn these into messages and statuses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError


def refuse(field: str, message: str) -> ValidationError:
    """Bad input: 400."""
    return ValidationError({field: [message]})


@contextmanager
def as_field_error(field: str) -> Iterator[None]:
    """Turn the ValueError of a pure check into a refusal that names the field."""
    try:
        yield
    except ValueError as error:
        raise refuse(field, str(error)) from error


class Conflict(Exception):
    """Good input that clashes with what is already in the book: 409."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class Busy(Exception):
    """Too much heavy work is running for this to start: 429."""
