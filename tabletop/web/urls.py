from django.urls import path

from tabletop.web import views

app_name = "tabletop"
urlpatterns = [
    path("join/", views.find, name="find"),
    path("new/<slug:game>/", views.create, name="create"),
    path("t/<code>/", views.table, name="table"),
    path("t/<code>/join/", views.join, name="join"),
    path("t/<code>/options/", views.change_options, name="options"),
    path("t/<code>/qr.svg", views.qr_code, name="qr_code"),
]
