"""PostgreSQL, pgbouncer, Redis and nginx, each started in a folder of its own on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from string import Template

import psycopg
import pytest

from tests.support.servers import eventually, free_port, program

ROOT = Path(__file__).parents[2]


def make_certificate(folder):
    sign = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    sign += ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    sign += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(sign, check=True, capture_output=True, cwd=folder)


class Service:
    """A process that can be killed and started again on the same port and data."""

    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="macguffin-"))
        self.options = {"cwd": self.folder}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop(self.stop_signal)
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)

        def is_up():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            return self.is_ready()

        eventually(is_up, seconds=120)

    def is_ready(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True

    def stop(self, with_signal=signal.SIGKILL):
        self.process.send_signal(with_signal)
        self.process.wait()


class Redis(Service):
    def __init__(self, fsync="always"):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [
            *(program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)),
            *("--save", "", "--appendonly", "yes", "--appendfsync", fsync),
        ]

    def is_ready(self):
        with socket.create_connection(("127.0.0.1", self.port)) as probe:
            probe.sendall(b"PING\r\n")
            return probe.recv(64).startswith(b"+PONG")


class PostgreSQL(Service):
    stop_signal = signal.SIGQUIT

    def __init__(self):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        initdb = Path(program(*debian, "initdb"))
        super().__init__()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "postgres")
            self.options["user"] = "postgres"
        create = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **self.options)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.command = [
            *(initdb.with_name("postgres"), "-D", "data", "-F", "-k", ""),
            *("-h", "127.0.0.1", "-p", str(self.port)),
        ]

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class PgBouncer(Service):
    """In transaction mode, and sure to forget a session after each transaction."""

    def __init__(self, postgres):
        self.command = [program("pgbouncer", "/usr/sbin/pgbouncer"), "pgbouncer.ini"]
        super().__init__()
        self.options |= {key: value for key, value in postgres.options.items() if key == "user"}
        self.folder.chmod(0o755)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_reset_query_always = 1\n"
        )


class Nginx(Service):
    """The shipped configuration, with a certificate of its own."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        super().__init__()
        self.url, self.certificate = f"https://localhost:{self.port}", self.folder / "fullchain.pem"
        self.command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.command += ["-g", "daemon off; master_process off; pid pid;"]
        make_certificate(self.folder)

    def in_front_of(self, ports):
        site = Template((ROOT / "deploy/nginx.conf.template").read_text()).safe_substitute(
            HTTPS_PORT=f"127.0.0.1:{self.port}",
            UPSTREAMS=" ".join(f"server 127.0.0.1:{port} max_fails=0;" for port in ports),
            TLS_FOLDER=self.folder,
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "conf.d").mkdir()
        (self.folder / "conf.d/site.conf").write_text(f"{scratch} {site}")
        shutil.copy(ROOT / "deploy/nginx.conf", self.folder)
        return self


@pytest.fixture
def redis_url():
    with Redis() as redis:
        yield redis.url


@pytest.fixture
def postgres_url():
    with PostgreSQL() as postgres:
        yield postgres.url
