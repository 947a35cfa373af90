from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0002_access_and_long_jobs"),
        ("standings", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="tally",
            name="one_tally_a_slice",
        ),
        migrations.RemoveIndex(
            model_name="tally",
            name="tallies_of_a_league",
        ),
        migrations.AddField(
            model_name="tally",
            name="generation",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["league", "generation", "facet", "key"], name="tallies_of_a_league"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("generation"),
                models.F("facet"),
                models.F("key"),
                name="one_tally_a_slice",
            ),
        ),
    ]
