from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("spoofleague", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="backup_failed",
            field=models.BooleanField(default=False),
        ),
    ]
