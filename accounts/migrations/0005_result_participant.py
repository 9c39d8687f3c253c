from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_setup_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="participant",
            field=models.CharField(blank=True, max_length=32),
        ),
    ]
