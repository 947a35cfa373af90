"""An import started from a page, inside the real `serve`."""

import urllib3

from benchmarks import services
from benchmarks.book import Book
from benchmarks.importing import made_up_rows
from benchmarks.services import wait_until
from tests.spoofleague.serving.conftest import children, run

SIGN_IN = "print(keys.make_device_key(keys.Member.objects.earliest('pk')))"
CSRF = "c" * 32


def test_a_long_import_outlives_the_web_process_holds_up_no_crown_and_fails_plainly(folder):
    book = Book(folder)
    crew, other = book.seed(2)
    script = f"from spoofleague.leagues import keys; {SIGN_IN}"
    device = run(folder, "shell", "--no-imports", "-c", script).stdout.strip()
    headers = {"Cookie": f"league_{crew.slug}={device}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def visit(path, **fields):
        method, url = "POST" if fields else "GET", site.url + path
        return urllib3.request(
            method, url, fields=fields, headers=headers, redirect=False, timeout=120
        )

    def start_import(games):
        sheet = "\n".join(";".join(row) for row in made_up_rows(games))
        page = visit(f"/l/{crew.slug}/import/", file=("old.csv", sheet)).headers["Location"]
        visit(page, action="import")
        return page

    with services.serve(folder) as site:
        page = start_import(100_000)
        wait_until(lambda: book.rows("SELECT 1 FROM games_upload WHERE stage = 'taken'"), "a start")
        children(site, "web")[0].kill()
        book.make_due([other])
        wait_until(lambda: book.crowned([other]), "the coronation")
        assert b'id="progress"' in visit(page).data

        children(site, "scheduler")[0].kill()
        wait_until(lambda: b"The import was cut off" in visit(page).data, "the page to say so")
        page = start_import(1500)
        wait_until(lambda: b"Games added" in visit(page).data, "the next import")
    assert book.wrongly_crowned([other]) == []
    assert book.rows("SELECT count(*) FROM games_game WHERE imported") == [(1500,)]
