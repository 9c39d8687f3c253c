"""Asking for a reset link by email. Every address gets the same answer, known or not."""

import logging

from allauth.account import forms, views
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


class ResetForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> None:
        # Tried for every address. Only a known one gets as far as sending, and so failing.
        with mail.get_connection():
            pass
        super().save(request)


class AskForLink(views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetForm

    def form_valid(self, form: ResetForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except OSError as error:
            logger.error("The mail server cannot be used: %s", error)
            form.add_error(None, _("The email could not be sent. Try again later."))
            response = self.render_to_response(self.get_context_data(form=form), status=503)
        return response
