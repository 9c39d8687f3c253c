from typing import Any

from allauth.mfa import admin as mfa_admin
from allauth.socialaccount import admin as social_admin
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from signin.forms import ProviderForm
from signin.models import Provider
from signin.oidc import redirect_address

# allauth's own pages show secrets, and could tie any account to anybody's sign-in.
admin.site.unregister([social_admin.SocialApp, social_admin.SocialToken])
admin.site.unregister([social_admin.SocialAccount, mfa_admin.Authenticator])


@admin.register(Provider)
class ProviderAdmin(admin.ModelAdmin[Provider]):
    form = ProviderForm
    change_form_template = "admin/signin/provider.html"
    list_display = ["name", "issuer", "is_active"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {} if Provider.objects.exists() else {"slug": "school"}

    def has_view_permission(self, request: HttpRequest, obj: Provider | None = None) -> bool:
        """Django would show the secret on a read-only page."""
        return self.has_change_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """No account goes with it. Adding its issuer again lets the same people back in."""
        return [str(provider) for provider in objs], {}, set(), []

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        form = context["adminform"].form
        known = form.cleaned_data if form.is_bound else form.initial
        slug = known.get("slug", "SHORT-NAME")
        context["redirect_address"] = redirect_address(request, slug)
        return super().render_change_form(request, context, *args, **kwargs)
