"""`{% url %}` and `{% static %}` in place of Django's, which work out each address afresh."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def url(name: str, *args: Hashable) -> SafeString:
    return _address(name, *args)


@register.simple_tag
def static(path: str) -> str:
    return f"{settings.STATIC_URL}{path}"


@lru_cache(maxsize=2048, typed=True)
def _address(name: str, *args: Hashable) -> SafeString:
    return escape(reverse(name, args=args))
