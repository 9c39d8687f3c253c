from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from classroom.views.address import address
from config.api_schema import CachedGenerator
from home.api import not_found
from hosts.views import network_switch
from operations import health
from operations.monitoring import views as monitoring
from tabletop.core.registry import all_kinds

api_patterns: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularJSONAPIView.as_view(generator_class=CachedGenerator), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path("me/", include("accounts.api")),
    path("", include("tabletop.web.api.urls")),
    path("", include("packs.api")),
    *(path("", include(kind.api_urls)) for kind in all_kinds() if kind.api_urls),
    path("", include("tabletop.replays.api")),
    path("", include("classroom.api")),
    re_path("", not_found),
]

urlpatterns = [
    path("", include("home.urls")),
    path("healthz", health.health, name="health"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("help/", include("home.help_urls")),
    path("admin/status/", admin.site.admin_view(monitoring.status), name="status"),
    # The admin's own form would let passwords be guessed without limit.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("", include("signin.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api_patterns, "api"))),
    *(path(f"{kind.slug}/", include(kind.urls)) for kind in all_kinds() if kind.urls),
    path("network/", network_switch, name="network_switch"),
    path("whole-room/", include("stage.whole_room.urls")),
    path("address/", address, name="pupils_address"),
    path("", include("classroom.urls")),
    path("", include("classroom.plans.urls")),
    path("lessons/", include("classroom.lessons.urls")),
    path("", include("curriculum.urls")),
    path("", include("lms.urls")),
    path("", include("privacy.urls")),
    path("replays/", include("tabletop.replays.urls")),
    path("big-screen/", include("stage.urls")),
    path("daily/", include("dailies.urls")),
    path("accounts/", include("accounts.allauth_urls")),
    path("", include("accounts.urls")),
    path("", include("packs.urls")),
    path("", include("tabletop.web.urls")),
]
