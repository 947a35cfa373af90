from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="details",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="upload",
            name="skip_bad_rows",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="stage",
            field=models.CharField(
                choices=[("previewed", "Previewed"), ("queued", "Queued"), ("taken", "Taken")],
                default="previewed",
                max_length=9,
            ),
        ),
    ]
