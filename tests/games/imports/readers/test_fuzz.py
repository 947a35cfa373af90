"""Whatever the bytes, a reader gives a result or a clear error. SPOOFLEAGUE_FUZZ lengthens it."""

import csv
import io
import json
import os
import random
import zipfile

import pytest

from games.imports.readers.results import Unreadable
from tests.games.imports.files import SAMPLES, read, sample, workbook

ROUNDS = int(os.environ.get("SPOOFLEAGUE_FUZZ", "20"))
TEXTS = sorted(str(path.relative_to(SAMPLES)) for path in SAMPLES.rglob("[a-z]*.*"))
PIECES = [
    *',;\t|"\r\n\0/&:.-+ []{}<>\\²٣İ\u2028',
    *("sep=", " and ", "\ufeff", "9" * 30, "0000", "9999-12-31T23:59-23:59", "24:00", "1e999"),
    *("date", "time", "loser", "winner", "rank", "kind", "prize", "1st", "spoof", "n/a", "Mar"),
    *("46083.5", "1/2/03", " 9pm", "+99:99", "\\ud800", "null", "W", "L", 'r="ZZ99999"'),
]
JSON_VALUES = [None, True, -1, 1e300, "", "\ud800", "2026-13-45", [], [[]], {}, [{}], 10**40]


def mangled(content, dice):
    content = bytearray(content)
    for _ in range(dice.choice([1, 1, 2, 4, 12])):
        at = dice.randrange(len(content) + 1)
        start = dice.randrange(len(content) + 1)
        piece = dice.choice(PIECES).encode()
        content[at : at + dice.choice([0, 0, 1, 3, 10])] = dice.choice(
            [piece, piece, b"", dice.randbytes(1), content[start : start + 20]]
        )
    return bytes(content)


def read_to_the_end(content, dice):
    """Answer at random whatever is asked, and now and then overrule what is not."""
    answers = {}
    for _ in range(4):
        try:
            reading = read(content, known=["Ash", "A/B"], **answers)
        except Unreadable as refusal:
            message = str(refusal)
            break
        found = reading.games or reading.totals
        assert found or reading.skipped or reading.open_questions or reading.missing
        assert not (found and (reading.open_questions or reading.missing))
        assert all((game.loser is None) != (game.winner is None) for game in reading.games)
        message = " ".join(["Read.", *(skipped.reason for skipped in reading.skipped)])
        for question in reading.questions:
            if question.answer is None or dice.random() < 0.2:
                answers[question.name] = dice.choice(list(question.options))
    assert message.endswith(".")
    assert message.isprintable()


@pytest.mark.parametrize("name", TEXTS)
def test_mangled_text(name):
    dice = random.Random(name)
    for _ in range(ROUNDS):
        read_to_the_end(mangled(sample(name), dice), dice)


def test_json_with_values_of_the_wrong_type():
    dice = random.Random(1)
    for _ in range(ROUNDS):
        node = export = json.loads(sample("bg-stats.json"))
        while True:
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or dice.random() < 0.15:
                break
            node = node[key]
        node[key] = dice.choice(JSON_VALUES)
        read_to_the_end(json.dumps(export), dice)


def test_workbooks_mangled_outside_and_in():
    dice = random.Random(2)
    whole = workbook(csv.reader(sample("finishing-order.csv").decode().splitlines()))
    source = zipfile.ZipFile(io.BytesIO(whole))
    parts = {name: source.read(name) for name in source.namelist() if "docProps" not in name}
    for _ in range(ROUNDS):
        victim = dice.choice([*parts, *["xl/worksheets/sheet1.xml"] * 5])
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for name, part in parts.items():
                archive.writestr(
                    zipfile.ZipInfo(name), mangled(part, dice) if name == victim else part
                )
        read_to_the_end(content.getvalue(), dice)
        read_to_the_end(mangled(content.getvalue(), dice), dice)
