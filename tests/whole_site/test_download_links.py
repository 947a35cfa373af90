"""`saving.js` keeps an iPhone's app out of a dead end, but only for links that say `download`."""

import re
from pathlib import Path

from django.urls import get_resolver

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_every_link_to_a_file_says_download():
    files = [
        name
        for name, (forms, *_) in get_resolver().reverse_dict.items()
        if isinstance(name, str) and re.search(r"\.\w+$", forms[0][0])
    ]
    links = [
        link
        for template in TEMPLATES.rglob("*.html")
        for link in re.findall(r"<a\s[^>]*>", template.read_text())
        if any(f"url '{name}'" in link for name in files)
    ]
    assert len(links) >= 3
    assert [link for link in links if not re.search(r"\sdownload\b", link)] == []


def test_any_page_can_save_a_file_but_the_two_with_a_weight_budget(crew, owner):
    for path in ("export/", "coronation/", "you/"):
        assert "saving.js" in owner.get(crew.page(path)).text
    for path in ("", "log/"):
        assert not re.search(r"saving\.js|\sdownload\b", owner.get(crew.page(path)).text)
