"""A king that was copied from a whiteboard stops being a named one, and gives way to games."""

from datetime import timedelta
from typing import Any

from django.db import migrations

_REASON = "copied from the whiteboard."


def _mark_copied_kings(apps: Any, schema_editor: Any) -> None:
    weeks = apps.get_model("standings", "Week").objects
    for pk in list(weeks.filter(named_reason=_REASON).values_list("pk", flat=True)):
        week = weeks.get(pk=pk)
        league, copied = week.league, week.named
        week.named, week.named_reason = None, ""
        week.save()
        if week.start >= league.running_week:  # a new week start had moved them there
            last_week = league.running_week - timedelta(weeks=1)
            week, _ = weeks.get_or_create(league=league, start=last_week)
        week.copied = copied
        by_the_games = week.verdict and week.verdict["king"]
        king = week.king_id if week.named_id else by_the_games or copied.merged_into_id or copied.pk
        if king != week.king_id:
            week.decisions.create(cause="rebuilt", king_id=king, verdict=week.verdict)
        week.king_id = king
        week.save()
        crowned = weeks.filter(league=league, king__isnull=False)
        league.king_id = crowned.latest("start").king_id
        league.save(update_fields=["king"])


class Migration(migrations.Migration):
    dependencies = [("standings", "0005_copied_king_field")]
    operations = [migrations.RunPython(_mark_copied_kings, migrations.RunPython.noop)]
