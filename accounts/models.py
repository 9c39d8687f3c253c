from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.ranks import Rank


def language_choices() -> list[tuple[str, str]]:
    """A function, so that adding a language needs no migration."""
    return list(settings.LANGUAGES)


class User(AbstractUser):
    rank = models.CharField(_("rank"), max_length=12, choices=Rank, default=Rank.ROOKIE)
    portrait = models.SlugField(blank=True, db_index=False, editable=False)  # Blank for none.
    is_pupil = models.BooleanField(
        _("pupil"), default=False, help_text=_("Pupils never see free chat or appear in public.")
    )
    on_leaderboards = models.BooleanField(
        _("on leaderboards"),
        default=False,
        help_text=_("Show my name and my results on the daily leaderboards."),
    )
    has_public_profile = models.BooleanField(
        _("public profile"),
        default=False,
        help_text=_("Let anyone see my name, rank, badges and totals. My games stay private."),
    )
    # Their own choice. `accounts.languages` says what a blank one falls back on.
    language = models.CharField(_("language"), max_length=15, choices=language_choices, blank=True)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)

    @property
    def table_name(self) -> str:
        """What teammates call this player. Blank asks the table for a generated name."""
        return self.first_name if self.is_pupil else self.username

    @property
    def has_only_school_sign_in(self) -> bool:
        if self.has_usable_password():
            return False
        return bool(SocialAccount.objects.filter(user=self).exists())

    @property
    def can_recover(self) -> bool:
        """Whether there is a way back from a forgotten password. A pupil's is their teacher."""
        has_way = self.is_pupil or self.recovery_digest or (settings.SENDS_MAIL and self.email)
        return bool(has_way) or not self.has_usable_password()

    @property
    def rank_enum(self) -> Rank:
        return Rank(self.rank)


class Result(models.Model):
    """One person's part in one finished game."""

    class Verdict(models.TextChoices):
        WON = "won", _("Won")
        LOST = "lost", _("Lost")
        DRAWN = "drawn", pgettext_lazy("a game that nobody won", "Drawn")
        # Translators: The player went away before the game ended.
        LEFT = "left", _("Left early")
        # Translators: A game that was stopped before its end.
        CUT_SHORT = "cut", _("Cut short")  # By someone other than its players.

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="results")
    device = models.CharField(max_length=32, blank=True, db_index=True)  # Only for guests.
    # For a place in a lesson that has no account behind it. No browser or account can claim these.
    participant = models.CharField(max_length=32, blank=True)
    game_id = models.UUIDField(db_index=True)
    seat = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=20)
    subject = models.CharField(max_length=120)
    title = models.CharField(max_length=120)
    verdict = models.CharField(max_length=5, choices=Verdict)
    ranked = models.BooleanField()
    accommodated = models.BooleanField()
    lucky = models.BooleanField(default=False)  # It turned on a guess, and so shows no skill.
    seconds = models.FloatField()
    metrics = models.JSONField(default=dict)
    finished_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["user", "-finished_at"]),
            # All that a casebook tallies, so that it need not visit thousands of scattered rows.
            models.Index(
                fields=["user", "game", "subject", "verdict", "ranked", "lucky", "seconds"]
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["user", "game_id"], name="one_result_each")]

    def __str__(self) -> str:
        return f"{self.title}: {self.get_verdict_display()}"


class Promotion(models.Model):
    """A rise of one rank. One run of a shift earns a player at most one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="promotions")
    rank = models.CharField(max_length=12, choices=Rank)
    run = models.CharField(max_length=16)
    earned_at = models.DateTimeField()
    is_seen = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        permissions = [("award_ranks", "Can publish packs whose shifts earn ranks")]
        constraints = [models.UniqueConstraint(fields=["user", "run"], name="one_promotion_a_run")]

    def __str__(self) -> str:
        return self.get_rank_display()

    @property
    def rank_enum(self) -> Rank:
        return Rank(self.rank)


class PersonalToken(models.Model):
    """Lets a player's own program use the API. Only the key's hash is kept.

    Every token reads its owner's progress, history, replays and packs. The rest must be granted.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    may_play = models.BooleanField(
        _("play as me"),
        default=False,
        help_text=_("Take seats and share replays. Its games go in my casebook."),
    )
    may_read_classes = models.BooleanField(
        _("read my classes"),
        default=False,
        help_text=_("See the names and results of the pupils that I teach."),
    )
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class SetupLink(models.Model):
    """The link that creates the first admin. There is at most one, and using it deletes it."""

    nonce = models.CharField(max_length=32)

    def __str__(self) -> str:
        return "Setup link"
