from django.apps import AppConfig


class DailiesConfig(AppConfig):
    name = "dailies"

    def ready(self) -> None:
        from accounts import exports
        from dailies import receivers, selectors  # noqa: F401

        exports.readers["dailies"] = selectors.exported_tries
