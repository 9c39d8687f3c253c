"""What can be done to an account."""

from datetime import datetime

from django.db import transaction

from accounts.models import Promotion, Result, User
from accounts.ranks import Rank
from accounts.signals import account_closing, results_claimed


@transaction.atomic
def promote(user: User, rank: Rank, *, run: str, at: datetime) -> None:
    """Raise the player to this rank, as the reward for one run of a shift."""
    user.promotions.create(rank=rank, run=run, earned_at=at)
    user.rank = rank
    user.save(update_fields=["rank"])


def choose_portrait(user: User, portrait: str) -> None:
    user.portrait = portrait
    user.save(update_fields=["portrait"])


def acknowledge_promotions(user: User) -> None:
    Promotion.objects.filter(user=user, is_seen=False).update(is_seen=True)


@transaction.atomic
def claim_results(user: User, device: str) -> None:
    """Give an account the games that its owner played on this device as a guest."""
    # Someone who sat at one game twice, as a guest and as themselves, keeps the result they have.
    unclaimed = Result.objects.filter(user=None, device=device).exclude(
        game_id__in=user.results.values("game_id")
    )
    if by_game := dict(unclaimed.values_list("game_id", "pk")):
        Result.objects.filter(pk__in=by_game.values()).update(user=user, device="")
        results_claimed.send(Result, user=user, game_ids=list(by_game))


@transaction.atomic
def move_casebook(giver: User, user: User) -> None:
    """Join two accounts of one person. `user` keeps their own result of a game that both played."""
    moving = giver.results.exclude(game_id__in=user.results.values("game_id"))
    game_ids = list(moving.values_list("game_id", flat=True))
    moving.update(user=user)
    higher = giver.promotions.filter(rank__in=Rank.values[user.rank_enum.level + 1 :])
    higher.exclude(run__in=user.promotions.values("run")).update(user=user)
    user.rank = max(user.rank_enum, giver.rank_enum, key=lambda rank: rank.level)
    user.portrait = user.portrait or giver.portrait
    user.save(update_fields=["rank", "portrait"])
    results_claimed.send(Result, user=user, game_ids=game_ids)


def delete_account(user: User) -> None:
    """Remove a person and all that is theirs. Teammates keep their own results and replays."""
    account_closing.send(User, user=user)
    with transaction.atomic():
        # Archiving takes this lock too, so no result is added between listing rows and deleting.
        User.objects.select_for_update().filter(pk=user.pk).first()
        user.delete()
