from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tabletop", "0003_end_unchecked_sign_ins")]

    operations = [migrations.RenameField("daily", "fixture", "spec")]
