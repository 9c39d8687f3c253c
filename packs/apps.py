from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext_lazy as _


class PacksConfig(AppConfig):
    name = "packs"
    verbose_name = _("Packs")

    def ready(self) -> None:
        from accounts.models import User
        from packs import curators

        post_migrate.connect(curators.grant_content_permissions)
        m2m_changed.connect(curators.sync_is_staff, User.groups.through)
