from typing import Any

from django.db import migrations, models


def mark_purposes(apps: Any, schema_editor: Any) -> None:
    """A link's purpose was kept in its name."""
    links = apps.get_model("leagues", "Key").objects.filter(kind="link")
    for purpose in ("own", "receipt"):
        links.filter(name=purpose).update(purpose=purpose, name="")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_who_may_hold_a_key")]

    operations = [
        migrations.AddField(
            model_name="key",
            name="purpose",
            field=models.CharField(
                blank=True, choices=[("own", "Own"), ("receipt", "Receipt")], max_length=7
            ),
        ),
        migrations.RunPython(mark_purposes, migrations.RunPython.noop),
    ]
