from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from operations.server import listening, serving
from operations.static_files import collect_static_files


class Command(BaseCommand):
    help = "Run one web process of a server. With REDIS_URL set, run as many as you like."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        serving.require_redis()
        with serving.using_home(alone=False):
            collect_static_files()
            serving.serve(listening.listen(host, port))
