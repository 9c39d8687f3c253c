import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from pytest_django.asserts import assertInHTML

from accounts.admin import permission_choices


@pytest.mark.django_db
def test_permissions_are_worded_and_ordered_as_django_has_them():
    assert permission_choices() == [(each.pk, str(each)) for each in Permission.objects.all()]


def test_an_accounts_own_permission_is_chosen_on_its_page(admin_client, admin_user):
    permission = Permission.objects.get(codename="change_user")
    admin_user.user_permissions.add(permission)

    page = admin_client.get(reverse("admin:accounts_user_change", args=[admin_user.pk]))

    assertInHTML(f'<option value="{permission.pk}" selected>{permission}</option>', page.text)
