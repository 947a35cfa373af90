from collections import defaultdict
from typing import Any

from django.db import migrations, models
from django.db.models import Q


def mark_former_owners(apps: Any, schema_editor: Any) -> None:
    """Earlier releases left no mark, so go by whatever only an owner could have."""
    members = apps.get_model("leagues", "Member").objects
    signs = Q(number=1) | Q(keys__kind__in=["recovery", "token"]) | Q(keys_made__isnull=False)
    members.filter(pk__in=members.filter(signs).values("pk")).update(was_owner=True)


def trace_makers(apps: Any, schema_editor: Any) -> None:
    """A code may be the doing of any owner whose own code had signed its maker in."""
    signed_in_by: dict[int, set[int]] = defaultdict(set)
    for key in apps.get_model("leagues", "Key").objects.exclude(made_by=None).order_by("pk"):
        key.earlier_makers = sorted(signed_in_by[key.made_by_id])
        key.save(update_fields=["earlier_makers"])
        if key.kind == "device":
            signed_in_by[key.member_id] |= {key.made_by_id, *key.earlier_makers}


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0008_owners_dates_and_wiping"),
    ]

    operations = [
        migrations.CreateModel(
            name="FirstLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=32)),
            ],
        ),
        migrations.AddField(
            model_name="key",
            name="earlier_makers",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="member",
            name="was_owner",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_former_owners, migrations.RunPython.noop),
        migrations.RunPython(trace_makers, migrations.RunPython.noop),
    ]
