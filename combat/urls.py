from django.urls import path

from combat import pages

app_name = "combat"

urlpatterns = [
    path("battles/new/", pages.new, name="new"),
    path("battles/play-now/", pages.play_now, name="play-now"),
    path("battles/<slug:id>/", pages.battle, name="battle"),
    path("battles/<slug:id>/join/", pages.join, name="join"),
]
