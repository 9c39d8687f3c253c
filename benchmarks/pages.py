"""Every page, admin list, REST call and kind of move, on a new site and on a large one.

python -m benchmarks.pages [TEXT ...]

Times are milliseconds of CPU: the first request after starting, then the 95th percentile on each
site. It fails if a budget is missed, a query count grows, or a named URL or a move has no row.
Give some text to measure only the rows that contain it.
"""

import gc
import sys
from collections import defaultdict

from django.conf import settings
from django.core.management import call_command

from benchmarks import seeding, sittings
from benchmarks.itinerary import every_visit
from benchmarks.metering import Meter
from benchmarks.visiting import routes
from packs.starters import load_starter_packs
from tabletop.core.registry import all_kinds

GAMES = 6
# These archive a game for each table, or delete rows in batches.
MAY_GROW = {
    *("POST lessons:end", "POST lessons:delete"),
    *("POST classroom:delete", "POST classroom:delete_pupil"),
}


def measure(size, wanted, **effort):
    site, meters = seeding.seed(size), defaultdict(Meter)
    gc.collect()
    gc.freeze()  # As the server does once it has loaded.
    for visit in every_visit(site):
        if any(text in visit.label for text in wanted):
            meters[visit.label] = visit.measure(**effort)
    for kind in all_kinds():
        if any(text in row for text in wanted for row in sittings.moves_of(kind)):
            for _ in range(GAMES):
                sittings.make_every_move(kind.slug, site.colleague, meters)
    return dict(meters)


def faults_of(label, new, large):
    if max(new.p95, large.p95) > large.budget:
        yield "over budget"
    if large.queries > new.queries and label not in MAY_GROW:
        yield "queries grow"


def missing_from(labels):
    visited = {label.split()[1] for label in labels}
    moves = {row for kind in all_kinds() for row in sittings.moves_of(kind)}
    return sorted((routes().keys() - visited) | (moves - set(labels)))


def main(wanted):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    settings.SENDS_MAIL = True  # To open the pages about it. None of these visits sends any.
    call_command("migrate", verbosity=0)
    load_starter_packs()
    on_new = measure(seeding.NEW, wanted or [""], least_runs=2, allowance_ms=20)
    on_large = measure(seeding.LARGE, wanted or [""], least_runs=5, allowance_ms=60)

    print(f"{'':60} {'first':>6} {'new':>6} {'large':>6} {'budget':>6}  queries")
    failures = 0
    for label, large in sorted(on_large.items(), key=lambda row: -row[1].p95):
        new = on_new[label]
        faults = ", ".join(faults_of(label, new, large))
        failures += bool(faults)
        times = f"{new.first:6.0f} {new.p95:6.1f} {large.p95:6.1f} {large.budget:6}"
        print(f"{label:60} {times}  {new.queries:3} {large.queries:3}  {faults}".rstrip())
    missing = [] if wanted else missing_from(on_large)
    for name in missing:
        print(f"Not covered: {name}")
    print(f"{len(on_large)} rows, {failures} failing, {len(missing)} not covered")
    return 1 if failures or missing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
