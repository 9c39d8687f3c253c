from typing import Any

import segno
from django.contrib import auth, messages
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from accounts.devices import visitor_of
from accounts.limits import client_of
from classroom.addresses import address_for_pupils
from classroom.forms import CardForm
from classroom.models import Pupil, SchoolClass
from classroom.permissions import TeacherRequest, active_class_view, pupil_in
from classroom.services import cards, classes
from tabletop.supervision import EXPECTED, explain, explains_refusals


@method_decorator(never_cache, name="dispatch")
class SignIn(RedirectURLMixin, FormView[CardForm]):
    template_name = "classroom/sign_in.html"
    form_class = CardForm
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        visitor_of(request)  # Gives it a cookie, so that its wrong codes count against it alone.
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: CardForm) -> HttpResponse:
        request = self.request
        try:
            pupil = cards.holder_of(form.cleaned_data["code"], client_of(request))
        except EXPECTED as error:
            refusal = explain(error)
            too_many = _("Too many wrong codes. Wait a minute, and try again.")
            form.add_error("code", too_many if refusal.code == "too_fast" else refusal.detail)
            return self.render_to_response(self.get_context_data(form=form), status=refusal.status)
        if pupil is None:
            form.add_error("code", _("No card has that code. Look again, or ask your teacher."))
            return self.form_invalid(form)
        if request.user != pupil.user:
            # Whoever had this device before, guest or not, takes their seats and games with them.
            auth.logout(request)
            auth.login(request, pupil.user, "django.contrib.auth.backends.ModelBackend")
            request.session.set_expiry(0)
        return super().form_valid(form)


@require_safe
@active_class_view
def sheet(
    request: TeacherRequest, school_class: SchoolClass, pupil_id: int | None = None
) -> HttpResponse:
    chosen = (
        school_class.sorted_pupils() if pupil_id is None else [pupil_in(school_class, pupil_id)]
    )
    address = address_for_pupils(request, "classroom:sign_in")
    context = {
        "school_class": school_class,
        "tab": "cards",
        "cards": [(pupil, _qr_code(address.url, pupil)) for pupil in chosen],
        "is_whole_class": pupil_id is None,
        "address": address,
    }
    return render(request, "classroom/cards.html", context)


@require_POST
@active_class_view
@explains_refusals
def reset_one(request: TeacherRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    cards.reset([pupil_in(school_class, pupil_id)])
    messages.success(request, _("Here is the new card. The old one no longer works."))
    return redirect("classroom:card", school_class.pk, pupil_id)


@require_POST
@active_class_view
@explains_refusals
def reset_all(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    cards.reset(school_class.pupils.all())
    messages.success(request, _("Here are the new cards. The old ones no longer work."))
    return redirect("classroom:cards", school_class.pk)


@require_POST
@active_class_view
@explains_refusals
def bell(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    classes.dismiss(school_class)
    messages.success(
        request, _("Everyone is signed out. The devices are ready for the next class.")
    )
    return redirect(school_class)


def _qr_code(address: str, pupil: Pupil) -> str:
    # After the #, the code reaches no server's log. A fixed mask spares trying all eight.
    code = segno.make_qr(f"{address}#{pupil.printed_code}", error="m", mask=2)
    return str(code.svg_data_uri(light="#fff", omitsize=True))
