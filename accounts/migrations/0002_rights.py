from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="promotion",
            options={
                "ordering": ["pk"],
                "permissions": [("award_ranks", "Can publish packs whose shifts earn ranks")],
            },
        ),
        migrations.AddField(
            model_name="personaltoken",
            name="may_play",
            field=models.BooleanField(
                default=False,
                help_text="Take seats and share replays. Its games go in my casebook.",
                verbose_name="play as me",
            ),
        ),
        migrations.AddField(
            model_name="personaltoken",
            name="may_read_classes",
            field=models.BooleanField(
                default=False,
                help_text="See the names and results of the pupils that I teach.",
                verbose_name="read my classes",
            ),
        ),
    ]
