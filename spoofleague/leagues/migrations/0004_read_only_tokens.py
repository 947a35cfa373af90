from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_offer_recovery_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="key",
            name="read_only",
            field=models.BooleanField(default=False),
        ),
    ]
