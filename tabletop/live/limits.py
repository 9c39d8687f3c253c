from accounts.limits import Limit, SharedLimit

MOVES = Limit(per_minute=1200, burst=200)  # For each device.
TALK = Limit(per_minute=60, burst=15)  # For each device.
NEW_TABLES = SharedLimit(Limit(per_minute=120, burst=600), Limit(per_minute=20, burst=60))
NEW_SEATS = SharedLimit(Limit(per_minute=600, burst=2000), Limit(per_minute=60, burst=200))
