"""Fuzzes the readers: `python -m robustness.fuzz [TARGET ...] [--seconds 60] [--seed 1]`.

A fault is any exception but the reader's own refusal, or an input that goes past a cap. The
first input of each kind is kept. Set TEST_DATABASE_URL to run on PostgreSQL.
"""

import argparse
import logging
import os
import resource
import signal
import subprocess
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from pathlib import Path
from random import Random

from robustness.fuzzing import files, tables
from robustness.sites import empty_site

READERS = (tables.moves, tables.options, files.packs, files.pictures, files.drawings, files.rosters)
TARGETS = {target.__name__: target for target in READERS}
CPU_SECONDS_EACH = 5
MEMORY = 2 * 2**30


class TooSlow(BaseException):
    """No reader's `except Exception` can hide it."""


def give_up(*args):
    raise TooSlow


def cpu_time():
    """With that of child processes."""
    return sum(os.times()[:4])


def fuzz(name, seconds, seed, folder):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    # Native code never sees the timer below, so the whole run has a cap as well.
    resource.setrlimit(resource.RLIMIT_CPU, (seconds + 120, seconds + 120))
    signal.signal(signal.SIGPROF, give_up)
    logging.disable()
    warnings.simplefilter("ignore")
    faults, slowest, start = Counter(), 0, cpu_time()
    for tried, (data, read) in enumerate(TARGETS[name](Random(seed)), 1):
        (latest := folder / f"{name}-latest").write_bytes(data)  # In case the process dies.
        began = cpu_time()
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_EACH)
        try:
            read()
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            faults[kind := kind_of(error)] += 1
            if faults[kind] == 1:
                kept = latest.rename(folder / f"{name}-{tried}")
                print(f"  {kind}: {str(error)[:120]!a}, from {kept}", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, cpu_time() - began)
        if cpu_time() - start > seconds:
            break
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name}: {tried:,} inputs, {len(faults)} faults, slowest {slowest:.1f} s, {peak} MB")
    return len(faults)


def kind_of(error):
    """Its type, and the last line of this project that it came through."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [f for f in frames if "site-packages" not in f.filename and "/lib/" not in f.filename]
    last = [frame for frame in ours if frame.name != "give_up"][-1]
    return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="of CPU time, for each target")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if unknown := set(asked.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(unknown)}")
    if len(asked.targets) > 1:
        options = [f"--seconds={asked.seconds}", f"--seed={asked.seed}"]
        command = [sys.executable, "-m", "robustness.fuzz", *options]
        statuses = {name: subprocess.call([*command, name]) for name in asked.targets}
        failed = [f"{name} (exit {status})" for name, status in statuses.items() if status]
        sys.exit(f"Faults in: {', '.join(failed)}" if failed else 0)
    folder = Path(tempfile.mkdtemp(prefix="macguffin-fuzz-"))
    print(f"Inputs are kept in {folder}", flush=True)
    with empty_site():
        sys.exit(fuzz(asked.targets[0], asked.seconds, asked.seed, folder))


if __name__ == "__main__":
    main()
