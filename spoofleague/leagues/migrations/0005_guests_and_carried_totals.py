from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_read_only_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="carried_losses",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="carried_wins",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="guest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="regular_since",
            field=models.DateField(null=True),
        ),
    ]
