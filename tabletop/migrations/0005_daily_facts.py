from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0004_daily_spec")]

    operations = [migrations.AddField("dailytry", "facts", models.JSONField(default=dict))]
