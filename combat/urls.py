from django.urls import path

from combat import challenge_api, challenge_pages, flotillas, muster_pages, pages, scenario_api, scenario_pages
from combat.proving import api as proving_api
from combat.proving import pages as proving_pages

app_name = "combat"

urlpatterns = [
    path("battles/new/", pages.new, name="new"),
    path("battles/play-now/", pages.play_now, name="play-now"),
    path("battles/muster/", muster_pages.muster, name="muster"),
    path("battles/flotillas/", flotillas.flotillas, name="flotillas"),
    path("challenges/<slug:id>/", challenge_pages.challenge, name="challenge"),
    path("api/challenges/", challenge_api.ChallengesView.as_view()),
    path("api/challenges/<slug:id>/", challenge_api.ChallengeView.as_view()),
    path("api/challenges/<slug:id>/accept/", challenge_api.AcceptView.as_view()),
    path("scenarios/", scenario_pages.index, name="scenarios"),
    path("scenarios/new/", scenario_pages.editor, name="new-scenario"),
    path("scenarios/<slug:id>/", scenario_pages.scenario, name="scenario"),
    path("scenarios/<slug:id>/edit/", scenario_pages.editor, name="edit-scenario"),
    path("scenarios/<slug:id>/text/", scenario_pages.as_text, name="scenario-text"),
    path("api/scenarios/", scenario_api.ScenariosView.as_view()),
    path("api/scenarios/upload/", scenario_api.UploadView.as_view()),
    path("api/scenarios/check/", scenario_api.CheckView.as_view()),
    path("api/scenarios/reinforce/", scenario_api.ReinforceView.as_view()),
    path("api/scenarios/trial/", scenario_api.TrialView.as_view()),
    path("api/scenarios/<slug:id>/", scenario_api.ScenarioView.as_view()),
    path("api/scenarios/<slug:id>/copy/", scenario_api.CopyView.as_view()),
    path("api/scenarios/<slug:id>/file/", scenario_api.FileView.as_view(), name="scenario-file"),
    path("proving-ground/", proving_pages.proving_ground, name="proving-ground"),
    path("proving-ground/<slug:id>/", proving_pages.trial, name="trial"),
    path("api/trials/", proving_api.TrialsView.as_view()),
    path("api/trials/<slug:id>/", proving_api.OneTrialView.as_view()),
    path("api/trials/<slug:id>/cancel/", proving_api.CancelView.as_view()),
    path("api/trials/<slug:id>/again/", proving_api.AgainView.as_view()),
    path("api/trials/<slug:id>/battles/", proving_api.TriedBattlesView.as_view()),
    path("api/trials/<slug:id>/battles/<int:number>/replay/", proving_api.ReplayView.as_view()),
    path("battles/<slug:id>/", pages.battle, name="battle"),
    path("battles/<slug:id>/join/", pages.join, name="join"),
]
