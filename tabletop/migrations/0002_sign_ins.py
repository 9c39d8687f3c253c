from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tabletop", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="password_ending",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="membership",
            name="sign_in",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="tablerecord",
            name="door",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddIndex(
            model_name="membership",
            index=models.Index(
                condition=models.Q(("sign_in", ""), _negated=True),
                fields=["user"],
                name="signed_in_members",
            ),
        ),
    ]
