from datetime import date
from uuid import uuid4

import pytest
from django.template import Context, Engine
from django.urls import NoReverseMatch


def rendered(source, builtins, **values):
    return Engine(builtins=builtins).from_string(source).render(Context(values))


def test_they_give_what_djangos_own_tags_do():
    source = "{% url 'start' %} {% url 'week' slug day %} {% url 'game' slug game %}"
    source += "{% static 'games/log.js' %}"
    for slug in ("b-shift", "b-shift", "day-shift"):
        values = {"slug": slug, "day": date(2026, 3, 9), "game": uuid4()}
        ours = rendered(source, ["spoofleague.leagues.link_tags"], **values)
        assert ours == rendered(source, ["django.templatetags.static"], **values)


def test_a_link_that_leads_nowhere_is_an_error():
    with pytest.raises(NoReverseMatch):
        rendered("{% url 'home' '' %}", ["spoofleague.leagues.link_tags"])
