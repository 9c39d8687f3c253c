from django.db import migrations, models


def copy_titles(apps, schema_editor):
    rows = apps.get_model("classroom", "Homework").objects.using(schema_editor.connection.alias)
    for title in set(rows.values_list("title", flat=True)):
        rows.filter(title=title).update(stored_title=title)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0003_keep_results")]

    operations = [
        migrations.AddField("homework", "stored_title", models.JSONField(default=str)),
        migrations.RunPython(copy_titles),
        migrations.RemoveField("homework", "title"),
    ]
