import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="member",
            name="one_claim_a_name",
        ),
        migrations.AddField(
            model_name="key",
            name="made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="keys_made",
                to="leagues.member",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="deleted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="restoring_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="tally_generation",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="needs_recovery_code",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="born_entered_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.member",
            ),
        ),
    ]
