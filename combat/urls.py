from django.urls import path

from combat import challenge_api, muster_pages, pages

app_name = "combat"

urlpatterns = [
    path("battles/new/", pages.new, name="new"),
    path("battles/play-now/", pages.play_now, name="play-now"),
    path("battles/muster/", muster_pages.muster, name="muster"),
    path("challenges/<slug:id>/", muster_pages.challenge, name="challenge"),
    path("api/challenges/", challenge_api.ChallengesView.as_view()),
    path("api/challenges/<slug:id>/", challenge_api.ChallengeView.as_view()),
    path("api/challenges/<slug:id>/accept/", challenge_api.AcceptView.as_view()),
    path("battles/<slug:id>/", pages.battle, name="battle"),
    path("battles/<slug:id>/join/", pages.join, name="join"),
]
