from typing import Any

from celery import current_app
from django.core.management import BaseCommand

from operations.server import serving


class Command(BaseCommand):
    help = "Run one Celery worker of a server: timers, bots, archiving and the hourly clean-up."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        serving.require_redis()
        with serving.using_home(alone=False):
            serving.start_housekeeping()
            current_app.Worker(quiet=True, redirect_stdouts=False, **serving.LONE_WORKER).start()
