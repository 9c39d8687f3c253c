"""A learning platform's launches, and a class's gradebook. No visit calls the platform."""

from django.core.cache import cache
from django.utils import timezone

from benchmarks.visiting import Guide
from lms.claims import Claims, Context, Custom, DeepLinking, Launch, Link
from lms.deep_links import Ticket
from lms.models import Course, Identity, Mark, Platform
from lms.services.keys import ensure_key

URL, TICKET = "https://moodle.example", "0" * 32
SIGNING_MS = 150  # It loads an RSA key and signs with it.


def platforms(site):
    ensure_key()
    urls = dict.fromkeys(["site_url", "issuer", "auth_url", "token_url", "keyset_url"], URL)
    platform = Platform.objects.create(name="Moodle", client_id=site.size.name, **urls)
    deployment = platform.deployments.create(deployment_id="1", is_active=True)
    school_class, homework = site.old_class, site.old_class.homework.first()
    course = Course.objects.create(deployment=deployment, context_id="1", school_class=school_class)
    assignment = course.assignments.create(link_id="1", work="case", homework=homework)
    pupils = list(school_class.pupils.all())
    sent = {"assignment": assignment, "score": 100, "given_at": timezone.now(), "state": "sent"}
    marks = Mark.objects.bulk_create(Mark(pupil=pupil, **sent) for pupil in pupils)
    Identity.objects.create(platform=platform, subject="1", is_teacher=False, user=pupils[0].user)
    Identity.objects.create(platform=platform, subject="2", is_teacher=True, user=site.teacher)

    teacher = Guide(site.teacher, class_id=school_class.pk)
    yield teacher.get("lms:course lms:account")
    yield teacher.post("lms:sync")
    yield teacher.post("lms:send_again", {"mark": marks[0].pk})

    def verified():
        claims = Claims(
            sub="1", roles=["Learner"], context=Context("1"), link=Link("1"), custom=Custom("case")
        )
        cache.set(f"lms:launch:{TICKET}", Launch(platform.pk, deployment.pk, "1", claims))

    (guest := Guide(None)).client.cookies["lti-1"] = "1"
    yield guest.get("lms:jwks")
    yield guest.get("lms:login", data={"iss": URL, "client_id": platform.client_id})
    yield guest.post("lms:launch", note="refused", status=403)
    yield guest.get("lms:enter", data={"ticket": TICKET}, before=verified, status=302)
    ticket = Ticket(deployment.pk, site.teacher.pk, DeepLinking(URL)).sign()
    choice = {"ticket": ticket, "work": "unit:reasoning/liar"}
    yield guest.post("lms:pick", choice, status=200, budget=SIGNING_MS)
