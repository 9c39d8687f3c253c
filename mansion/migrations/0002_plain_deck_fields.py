from django.db import migrations, models

import packs.fields


class Migration(migrations.Migration):
    dependencies = [
        ("mansion", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="card",
            name="phrase",
            field=models.CharField(blank=True, max_length=120, verbose_name="phrase"),
        ),
        migrations.AlterField(
            model_name="card",
            name="picture",
            field=packs.fields.PictureField(max_length=40, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="card",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="position"),
        ),
        migrations.AlterField(
            model_name="category",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="position"),
        ),
        migrations.AlterField(
            model_name="deck",
            name="child_friendly",
            field=models.BooleanField(default=False, verbose_name="child-friendly"),
        ),
        migrations.AlterField(
            model_name="deck",
            name="story",
            field=models.CharField(max_length=300, verbose_name="story"),
        ),
    ]
