from django.urls import path

from home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("after/<uuid:game_id>/", views.after_game, name="after_game"),
]
