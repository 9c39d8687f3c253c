from datetime import date

from django.urls import path, register_converter

from dailies import views


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(DayConverter, "day")

app_name = "dailies"
urlpatterns = [
    path("", views.index, name="index"),
    path("<day:day>/", views.index, name="day"),
    path("visibility/", views.choose_visibility, name="visibility"),
    path("from/<code>/", views.from_table, name="from_table"),
    path("<slug:game>/play/", views.play, name="play"),
]
