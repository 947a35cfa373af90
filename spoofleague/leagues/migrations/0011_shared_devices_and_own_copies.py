from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0010_key_purpose"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="copied_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="device_name",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("device_name", ""),
                    models.Q(("is_owner", False), ("player", None)),
                    _connector="OR",
                ),
                name="shared_device_is_nobody",
            ),
        ),
    ]
