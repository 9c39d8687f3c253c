from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_rights"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["user", "game", "subject", "verdict", "ranked", "seconds"],
                name="accounts_re_user_id_ce7718_idx",
            ),
        ),
    ]
