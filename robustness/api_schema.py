"""The long Schemathesis run: `python -m robustness.api_schema [EXAMPLES] [SEED]`.

Set TEST_DATABASE_URL to run it on PostgreSQL.
"""

import sys

from robustness.sites import empty_site
from tests.support.schemas import probe
from tests.support.world import build_world


def main(examples=200, seed=1):
    with empty_site():
        phases = ["examples", "coverage", "fuzzing"]
        tallies, faults = probe(build_world(), examples=examples, phases=phases, seed=seed)
    for operation, tally in tallies.items():
        print(f"{operation:44}", *(f"{status}:{tally[status]}" for status in sorted(tally)))
    requests = sum(tally.total() for tally in tallies.values())
    print(*faults, f"{requests:,} requests, {len(faults)} faults", sep="\n\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
