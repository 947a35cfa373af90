from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("announcements", "0003_championships"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="type",
            field=models.CharField(
                choices=[
                    ("crowned", "Coronation"),
                    ("changed", "New King"),
                    ("heir", "Heir"),
                    ("won", "Champion"),
                    ("spoon", "Wooden Spoon"),
                    ("sign-in", "Sign In"),
                ],
                max_length=7,
            ),
        ),
    ]
