"""A league on the real site, reached only over HTTP."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import note

from tests.crew import Crew


class Site:
    def __init__(self, players, **settings):
        self.crew = Crew(players=players, keeps_tab=True, **settings)
        self.phones = {"owner": self.crew.api, "member": self.crew.api_as(self.crew.member)}
        self.browser = self.crew.client_as(self.crew.owner)
        self.get = self.crew.get
        self.changes = 0

    def note_change(self, what):
        """A failure lists the changes that led to it."""
        note(f"    # {what}")
        self.changes += 1

    def get_all(self, path, **query):
        page = self.get(path, **query)
        results = page["results"]
        while page["next"]:
            page = self.crew.api.get(page["next"]).json()
            results += page["results"]
        return results

    def send(self, method, path, body=None, by="owner", status=None, format="json"):
        """The reply's body. It must succeed, unless a `status` is expected."""
        self.note_change(f"{by}: {method.upper()} {path} {body or ''}")
        reply = getattr(self.phones[by], method)(self.crew.route(path), body, format=format)
        assert reply.status_code in ([status] if status else [200, 201, 204]), reply.content
        return reply.json() if reply.content else None

    def import_sheet(self, lines):
        self.note_change(f"the sheet: {lines}")
        sheet = SimpleUploadedFile("sheet.csv", "\n".join(lines).encode())
        return self.send("post", "imports/", {"file": sheet}, format="multipart")

    def open_whiteboard(self):
        return Whiteboard(self)

    def possible_duplicates(self):
        """The ids of each copy and its original, oldest first."""
        copies = self.browser.get(self.crew.page("duplicates/")).context["copies"]
        return [(str(copy.uuid), str(copy.duplicate_of.uuid)) for copy in reversed(copies)]

    def settle(self, copies, answer):
        self.note_change(f"the duplicates: {answer} for {copies}")
        form = {"copies": copies, "answer": answer}
        assert self.browser.post(self.crew.page("duplicates/"), form).status_code == 302


class Whiteboard:
    """The page, which posts what a browser would."""

    def __init__(self, site):
        self.site, self.address = site, site.crew.page("whiteboard/")
        self.fields, self.offers_the_crown = {}, False
        for tag in re.findall(r"<input[^>]*>", site.browser.get(self.address).text):
            box = {name: unescape(value) for name, value in re.findall(r'(\w+)="(.*?)"', tag)}
            self.offers_the_crown |= box["name"] == "king"
            if box["type"] != "radio" or re.search(r"\schecked", tag):
                self.fields[box["name"]] = box.get("value", "")

    def save(self, changes):
        """Whether it was accepted."""
        self.site.note_change(f"the whiteboard: {changes}")
        reply = self.site.browser.post(self.address, self.fields | changes)
        assert reply.status_code in (302, 400), reply.text
        return reply.status_code == 302
