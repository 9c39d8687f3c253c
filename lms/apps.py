from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = _("Learning platforms")

    def ready(self) -> None:
        from accounts import exports
        from curriculum.guide.services import homework_finders
        from lms import receivers, selectors  # noqa: F401

        exports.readers["learning_platforms"] = selectors.platform_details
        homework_finders.append(selectors.linked_homework)
