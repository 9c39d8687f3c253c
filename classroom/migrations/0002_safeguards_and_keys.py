from django.db import migrations, models

import classroom.lessons.models
import classroom.models.homework


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="homework",
            name="series",
            field=models.CharField(
                default=classroom.models.homework.new_series, editable=False, max_length=60
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="series",
            field=models.CharField(
                default=classroom.lessons.models.new_series, editable=False, max_length=60
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="result_key",
            field=models.CharField(
                default=classroom.lessons.models.new_result_key, editable=False, max_length=32
            ),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="may_play_with_anyone",
            field=models.BooleanField(
                default=False,
                help_text="Those people see a pupil’s given name, and may choose any deck.",
                verbose_name="pupils may play with people outside the class",
            ),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="may_use_any_deck",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise they are offered only child-friendly ones. You can set any deck.",
                verbose_name="pupils may choose any deck",
            ),
        ),
    ]
