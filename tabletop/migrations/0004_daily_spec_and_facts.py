from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0003_end_unchecked_sign_ins")]

    operations = [
        migrations.RenameField("daily", "fixture", "spec"),
        migrations.AddField("dailytry", "facts", models.JSONField(default=dict)),
    ]
