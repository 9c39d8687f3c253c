from django.db import migrations
from django.utils.crypto import salted_hmac


def note_added_pupils(apps, schema_editor):
    RosterEntry = apps.get_model("lms", "RosterEntry")
    places = (
        apps.get_model("lms", "Identity")
        .objects.filter(user__enrolments__school_class__course__roster_url__gt="")
        .values_list("user__enrolments__school_class__course", "subject")
    )
    RosterEntry.objects.bulk_create(
        (
            RosterEntry(
                course_id=course,
                digest=salted_hmac(
                    "lms.roster", f"{course}:{subject}", algorithm="sha256"
                ).hexdigest(),
            )
            for course, subject in places
        ),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("lms", "0002_roster_entry")]
    operations = [migrations.RunPython(note_added_pupils, migrations.RunPython.noop)]
