"""A week that an undone import left empty keeps no crown rule."""

from typing import Any

from django.db import migrations


def _drop_kept_rules(apps: Any, schema_editor: Any) -> None:
    weeks = apps.get_model("standings", "Week").objects
    emptied = weeks.filter(verdict__isnull=True, decisions__cause="unimported")
    emptied.exclude(decisions__game__imported=False).update(rule="")


class Migration(migrations.Migration):
    dependencies = [("standings", "0003_names_picked")]
    operations = [migrations.RunPython(_drop_kept_rules, migrations.RunPython.noop)]
