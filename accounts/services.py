"""What can be done to an account."""

from datetime import datetime

from django.db import transaction

from accounts.models import Promotion, Result, User
from accounts.ranks import Rank
from accounts.signals import account_closing, results_claimed


@transaction.atomic
def promote(user_id: int, *, shift: Rank, run: str, at: datetime) -> None:
    """Raise the player one rank, unless the shift was below theirs or is already rewarded."""
    # The lock makes two shifts that end together take turns, each judged by the rank then held.
    user = User.objects.select_for_update().get(pk=user_id)
    if (rank := user.rank_enum.next) is None or shift.level < user.rank_enum.level:
        return
    _, is_new = user.promotions.get_or_create(run=run, defaults={"rank": rank, "earned_at": at})
    if is_new:
        user.rank = rank
        user.save(update_fields=["rank"])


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


def delete_account(user: User) -> None:
    """Remove a person and all that is theirs. Teammates keep their own results and replays."""
    account_closing.send(User, user=user)
    with transaction.atomic():
        # Archiving takes this lock too, so no result is added between listing rows and deleting.
        User.objects.select_for_update().filter(pk=user.pk).first()
        user.delete()
