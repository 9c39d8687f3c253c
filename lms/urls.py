from django.urls import path

from lms.views import gradebook, launching, linking

app_name = "lms"
urlpatterns = [
    path("lti/jwks/", launching.jwks, name="jwks"),
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/enter/", launching.enter, name="enter"),
    path("lti/pick/", launching.pick, name="pick"),
    path("lti/account/", linking.account, name="account"),
    path("classes/<int:class_id>/gradebook/", gradebook.overview, name="course"),
    path("classes/<int:class_id>/gradebook/sync/", gradebook.sync, name="sync"),
    path("classes/<int:class_id>/gradebook/send/", gradebook.send_again, name="send_again"),
]
