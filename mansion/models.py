"""A deck's editable rows. Games never read these: they play a release."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from packs.fields import PictureField
from packs.models import Pack


class Deck(models.Model):
    pack = models.OneToOneField(
        Pack, models.CASCADE, limit_choices_to={"game": "mansion"}, verbose_name=_("pack")
    )
    story = models.CharField(_("story"), max_length=300)
    child_friendly = models.BooleanField(_("child-friendly"), default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("deck")

    def __str__(self) -> str:
        return self.pack.title


class Listed(models.Model):
    name = models.CharField(_("name"), max_length=40)
    slug = models.SlugField(_("slug"))
    position = models.PositiveSmallIntegerField(_("position"), default=0)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name


class Category(Listed):
    pack = models.ForeignKey(
        Pack, models.CASCADE, limit_choices_to={"game": "mansion"}, verbose_name=_("pack")
    )

    class Meta(Listed.Meta):
        verbose_name = _("category")
        verbose_name_plural = _("categories")
        constraints = [models.UniqueConstraint(fields=["pack", "slug"], name="category_slug")]


class Card(Listed):
    category = models.ForeignKey(
        Category, models.CASCADE, related_name="cards", verbose_name=_("category")
    )
    phrase = models.CharField(_("phrase"), max_length=120, blank=True)
    picture = PictureField(_("picture"))

    class Meta(Listed.Meta):
        verbose_name = _("card")
        constraints = [models.UniqueConstraint(fields=["category", "slug"], name="card_slug")]
