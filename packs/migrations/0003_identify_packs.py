import uuid

from django.db import migrations


def identify(apps, schema_editor):
    """A pack that was made here gets an id. One that came from a file keeps that file's names."""
    releases = apps.get_model("packs", "Release").objects
    for pack in apps.get_model("packs", "Pack").objects.all():
        if pack.releases.filter(number=1, origin__in=["starter", "imported"]).exists():
            pack.imported_slug, pack.imported_title = pack.slug, pack.title
        else:
            pack.uid = uuid.uuid4()
            # What it was copied from was not recorded. Most copies are of the first starter.
            starters = releases.filter(game=pack.game, origin="starter").order_by("pk")
            pack.copied_from_id = starters.values_list("pk", flat=True).first()
        pack.save()


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0002_pack_identity"),
    ]

    operations = [
        migrations.RunPython(identify, migrations.RunPython.noop),
    ]
