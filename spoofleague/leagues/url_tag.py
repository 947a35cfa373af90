"""`{% url %}` with a memory. Django's own works out each of a page's links afresh."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def url(name: str, *args: Hashable) -> SafeString:
    return _address(name, *args)


@lru_cache(maxsize=2048, typed=True)
def _address(name: str, *args: Hashable) -> SafeString:
    return escape(reverse(name, args=args))
