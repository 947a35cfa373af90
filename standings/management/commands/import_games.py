import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from games.imports.plans import Plan
from games.imports.readers.results import MAX_BYTES, Unreadable, is_question
from games.imports.services import GAMES_A_BATCH
from spoofleague.leagues.commands import league_called
from spoofleague.web.refusals import Conflict
from standings.manage.imports.services import import_games

LONG_FILE = 100_000  # bytes


class Command(BaseCommand):
    help = "Import games or totals from a CSV, TSV, xlsx or BG Stats JSON file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="what follows /l/ in the league's address")
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument("--skip-bad-rows", action="store_true")
        parser.add_argument("--date-order", choices=["dmy", "mdy", "ymd"])
        parser.add_argument("--year", help="for dates with no year: that of the first row")
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="answer a question about the file, or overrule its reading: column_3=loser",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show
            sys.stdout.reconfigure(errors="backslashreplace")
        league, answers = league_called(options["slug"]), _answers(options)
        try:
            with open(options["file"], "rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}.") from None
        if len(content) > LONG_FILE:
            self.stderr.write("Reading and checking the file...", str)
        try:
            plan, _ = import_games(
                league,
                content,
                answers,
                options["skip_bad_rows"],
                progress=self._progress,
                file_name=Path(options["file"]).name,
                dry_run=options["dry_run"],
            )
        except (Unreadable, Conflict) as refusal:
            raise CommandError(str(refusal)) from None
        except ValidationError as refusal:
            message = "\n".join(refusal.messages).replace("skip_bad_rows", "--skip-bad-rows")
            if "file" not in refusal.message_dict:
                message += "\nNothing was saved. Answer with --set NAME=VALUE."
            raise CommandError(message) from None
        self._report(plan, options["dry_run"])

    def _progress(self, done: int, total: int) -> None:
        if total <= GAMES_A_BATCH:
            return
        line = f"Stored {done:,} of {total:,} games"
        if self.stderr.isatty():
            self.stderr.write(f"\r{line}", str, ending="\n" if done == total else "")
        elif 10 * done // total > 10 * (done - GAMES_A_BATCH) // total:
            self.stderr.write(line, str)

    def _report(self, plan: Plan, is_dry_run: bool) -> None:
        reading, say = plan.reading, self.stdout.write
        for question in reading.questions if is_dry_run else ():
            say(f"{question.name}={question.answer}  {question.text}")
        for notice in reading.notices:
            say(notice)
        for skipped in reading.skipped:
            say(f"Skipped row {skipped.row}: {skipped.reason}")
        if plan.newcomers:
            say(f"New players: {', '.join(plan.newcomers.values())}")
        if plan.totals:
            done = (
                f"{'Would carry' if is_dry_run else 'Carried'} over totals: {len(plan.carried):,}"
            )
        else:
            done = f"{'Would import' if is_dry_run else 'Imported'} {len(plan.games):,}"
        say(f"{done}, already there {plan.already_there:,}, skipped {len(reading.skipped):,}.")


def _answers(options: dict[str, Any]) -> dict[str, str]:
    answers = {name: str(options[name]) for name in ("date_order", "year") if options.get(name)}
    for setting in options["set"]:
        name, equals, value = setting.rpartition("=")
        if not equals:
            raise CommandError(f"--set takes NAME=VALUE, such as column_3=loser, not {setting!r}.")
        if not is_question(name):
            raise CommandError(f"There is no question called {name!r}. --dry-run lists the file's.")
        answers[name] = value
    return answers
