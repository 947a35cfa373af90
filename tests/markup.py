"""Reading a page, however its template is laid out."""

import re
from html import unescape

from django.utils.html import strip_tags


def squeezed(reply):
    """The markup with white space collapsed, and none left between tags or before `>`."""
    return " ".join(reply.text.split()).replace(" >", ">").replace("> <", "><")


def hidden_fields(reply):
    """What a browser would post from the page's hidden inputs."""
    fields = {}
    for name, value in re.findall(r'"hidden" name="([\w-]+)" value="([^"]*)"', squeezed(reply)):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def as_left(reply, untick=()):
    """What a browser would post from the page's hidden inputs and the boxes that are ticked."""
    fields = hidden_fields(reply)
    ticked = re.findall(r'"checkbox" name="(\w+)" value="([^"]*)" checked', squeezed(reply))
    assert set(untick) <= {value for _, value in ticked}
    for name, value in ticked:
        if value not in untick:
            fields.setdefault(name, []).append(value)
    return fields


def words(markup):
    """What a page or a part of one says, without its tags."""
    return " ".join(unescape(strip_tags(markup)).split())
