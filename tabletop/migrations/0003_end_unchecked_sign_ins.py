from django.db import migrations
from django.db.models import Count


def end_unchecked_sign_ins(apps, schema_editor):
    """Accounts' seats were held by a cookie that outlived the sign-in. Have them released.

    Their owners get them back by opening the table. A program's key is used at one table only, and
    stays good for as long as the personal token that could have made it.
    """
    Membership = apps.get_model("tabletop", "Membership")
    PersonalToken = apps.get_model("accounts", "PersonalToken")
    Membership.objects.exclude(user=None).update(sign_in="ended")
    used_once = Membership.objects.values("device").annotate(n=Count("pk")).filter(n=1)
    for token in PersonalToken.objects.filter(may_play=True).order_by("last_used_on"):
        if token.last_used_on:
            theirs = Membership.objects.filter(user=token.user_id)
            theirs.filter(device__in=used_once.values("device")).update(sign_in=token.digest)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_result_participant"), ("tabletop", "0002_sign_ins")]

    operations = [migrations.RunPython(end_unchecked_sign_ins, migrations.RunPython.noop)]
