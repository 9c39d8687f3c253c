"""Carries out a form once, however often its button is pressed.

Django masks the CSRF token afresh for every page that it renders, so the token names the page. A
page's submissions take turns, and one that repeats the page's last is given the same answer.

Only a redirect is kept, since that is how a form says that it has worked. Anything else may be
tried again at once. So may whatever a script sends without a page's token among its fields.
"""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from redis import RedisError

from accounts import devices

logger = logging.getLogger(__name__)

COOKIE = "submitted"  # Names the page that a form came from, until the next page has loaded.
KEEP_SECONDS = 300  # For a browser that has not shown the answer yet.
KEEP_SHOWN_SECONDS = 5  # After this, to go back and press the button again is deliberate.
LOCK_SECONDS = 600  # In case a process dies while it holds one.
WAIT_SECONDS = 45  # Less than a proxy's usual timeout.
POLL_SECONDS = 0.03
_SUBMISSION = "macguffin.submission"


@dataclass(frozen=True)
class Outcome:
    content: str  # A digest of what was sent.
    browser_before: str
    browser_after: str  # Signing in or out changes a browser's cookies.
    user_id: int | None
    location: str
    cookies: SimpleCookie

    def belongs_to(self, request: HttpRequest) -> bool:
        browser = _browser_digest(request.COOKIES)
        if browser == self.browser_after:
            return request.user.pk == self.user_id  # A sign-in can be ended from elsewhere.
        return browser == self.browser_before


@dataclass
class Submission:
    """A request that holds its page's lock."""

    page: str
    content: str
    browser: str
    earlier_messages: int
    repeats: Outcome | None = None


class SubmitOnceMiddleware:
    """Goes above every middleware that sets a cookie, and above the CSRF check.

    Signing in changes the CSRF secret, so that check would refuse the second click.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if submission := request.META.get(_SUBMISSION):
            with _unless_cache_is_down():
                _finish(submission, request, response)
        elif COOKIE in request.COOKIES and _is_page_load(request, response):
            response.delete_cookie(COOKIE, samesite="Lax")
            with _unless_cache_is_down():
                cache.touch(_outcome_key(request.COOKIES[COOKIE]), KEEP_SHOWN_SECONDS)
        return response

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        if not getattr(view, "csrf_exempt", False) and (page := _page_of(request)):
            with _unless_cache_is_down():
                return _begin(request, page)
        return None


def _begin(request: HttpRequest, page: str) -> HttpResponse | None:
    """Wait for the page's turn. Returns an answer if the view is not to be run."""
    submission = Submission(
        page,
        content=_content_digest(request),
        browser=_browser_digest(request.COOKIES),
        earlier_messages=len(messages.get_messages(request)),
    )
    give_up = time.monotonic() + WAIT_SECONDS
    while not cache.add(_lock_key(page), True, LOCK_SECONDS):
        if time.monotonic() > give_up:
            return render(request, "accounts/still_working.html", status=409)
        time.sleep(POLL_SECONDS)
    request.META[_SUBMISSION] = submission
    last: Outcome | None = cache.get(_outcome_key(page))
    if last and last.content == submission.content and last.belongs_to(request):
        submission.repeats = last
        return HttpResponseRedirect(last.location)
    return None


def _finish(submission: Submission, request: HttpRequest, response: HttpResponse) -> None:
    key = _outcome_key(submission.page)
    try:
        if submission.repeats:
            response.cookies.update(submission.repeats.cookies)
        elif _has_worked(submission, request, response):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, submission.page, KEEP_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
            cache.set(key, _outcome_of(submission, request, response), KEEP_SECONDS)
        else:
            cache.delete(key)
    finally:
        cache.delete(_lock_key(submission.page))


def _has_worked(submission: Submission, request: HttpRequest, response: HttpResponse) -> bool:
    added = list(messages.get_messages(request))[submission.earlier_messages :]
    return response.status_code in (302, 303) and all(each.level < messages.ERROR for each in added)


def _outcome_of(submission: Submission, request: HttpRequest, response: HttpResponse) -> Outcome:
    changed = {name: cookie.value for name, cookie in response.cookies.items()}
    return Outcome(
        content=submission.content,
        browser_before=submission.browser,
        browser_after=_browser_digest(request.COOKIES | changed),
        user_id=request.user.pk,
        location=response["Location"],
        cookies=response.cookies,
    )


def _page_of(request: HttpRequest) -> str | None:
    if request.method != "POST" or not (secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        return None
    token = request.POST.get("csrfmiddlewaretoken")
    # A program may send the cookie's own value every time, which names no page.
    return _digest(token) if token and token != secret else None


def _is_page_load(request: HttpRequest, response: HttpResponse) -> bool:
    is_html = response.get("Content-Type", "").startswith("text/html")
    is_final = not response.has_header("Location")
    return request.method == "GET" and is_html and is_final and "HX-Request" not in request.headers


def _content_digest(request: HttpRequest) -> str:
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((field, upload.name, content.hexdigest()))
    return _digest(request.get_full_path(), list(request.POST.lists()), files)


def _browser_digest(cookies: Mapping[str, str]) -> str:
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, devices.COOKIE)
    return _digest(*(cookies.get(name, "") for name in names))


def _digest(*parts: object) -> str:
    # Keyed, since a form may hold a password.
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def _lock_key(page: str) -> str:
    return f"submission:lock:{page}"


def _outcome_key(page: str) -> str:
    return f"submission:outcome:{page}"


@contextmanager
def _unless_cache_is_down() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("Forms are not guarded against repeats: %s", error)
