from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand
from django.db import connections

from accounts.first_admin import first_admin_path
from config import serving
from config.management.commands.prepare import prepare
from config.network import reachable_hosts
from packs.starters import finishing_starter_art
from tabletop.live import tables


class Command(BaseCommand):
    help = "Prepare the data folder, then serve the games until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--no-worker", action="store_true", help="leave Celery tasks to other processes"
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        # The embedded live store tells only its own process of a move.
        with serving.using_home(alone=not settings.REDIS_URL):
            prepare(in_haste=True)
            tables.store()  # Better to stop here than to fail at the first move.
            listener = serving.listen(host, port)
            self.announce(reachable_hosts(host), listener.getsockname()[1])
            connections.close_all()
            if not no_worker:
                serving.start_worker()
            with finishing_starter_art():
                serving.serve(listener)

    def announce(self, hosts: list[str], port: int) -> None:
        settings.ALLOWED_HOSTS += hosts
        if hosts and not settings.PUBLIC_URL:
            settings.PUBLIC_URL = f"http://{hosts[0]}:{port}"
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"

        self.stdout.write(self.style.SUCCESS(f"MacGuffin is open at {address}/"))
        if hosts:
            self.stdout.write("Other devices on this network can use that address, or scan this:")
            segno.make_qr(f"{address}/").terminal(compact=True)
            for other in hosts[1:]:
                self.stdout.write(f"It also answers at http://{other}:{port}/")
        elif not settings.PUBLIC_URL:
            self.stdout.write("To let other devices join, add --host 0.0.0.0")
        if path := first_admin_path():
            self.stdout.write(f"Create the admin account with this one-time link: {address}{path}")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
