"""How `accounts` tells the apps above it what has happened to a player."""

from django.dispatch import Signal

# Sent with `user`, just before the account's rows are deleted.
account_closing = Signal()

# Sent with `user` and `game_ids`, in the transaction that gives an account earlier results.
results_claimed = Signal()

# Sent with `visitor` and `guest_device`, when a browser that may have played as a guest signs in.
# It is sent in a transaction, so every receiver has run before any `on_commit` work.
guest_signed_in = Signal()
