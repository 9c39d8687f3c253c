from celery import shared_task
from django.utils import timezone

from operations import housekeeping


@shared_task
def clean_up() -> None:
    housekeeping.clean_up(timezone.now())
