from pathlib import Path

import pytest

import games

MODULES = Path(games.__file__).parent / "static" / "games" / "play"


@pytest.fixture(scope="module")
def modules(chromium):
    """A blank page that can `import("/rules.js")` and the rest, with no server behind it."""

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        if name:
            route.fulfill(path=MODULES / name, content_type="text/javascript")
        else:
            route.fulfill(body="<!doctype html>", content_type="text/html")

    page = chromium.new_page()
    page.route("**/*", serve)
    page.goto("http://localhost/")
    # Runs `play(draw)` once for every way its draws can fall. Gives [result, n] for odds of 1 in n.
    page.evaluate(
        """() => {
          window.everyWay = (play) => {
            const ways = [];
            const pending = [[]];
            while (pending.length) {
              const choices = pending.pop();
              let [step, odds] = [0, 1];
              const result = play((options) => {
                if (step === choices.length) {
                  for (let i = 1; i < options.length; i++) pending.push([...choices, i]);
                  choices.push(0);
                }
                odds *= options.length;
                return options[choices[step++]];
              });
              ways.push([result, odds]);
            }
            return ways;
          };
        }"""
    )
    yield page
    page.close()
