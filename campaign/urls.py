from django.urls import path

from campaign import api
from campaign.models import Campaign
from campaign.pages import battles, playing, starting
from combat.pages import join
from tabletop.web.routes import api_routes
from tabletop.web.subgame_views import SubgamesView

app_name = "campaign"
KIND = Campaign.KIND

urlpatterns = [
    path("api/campaigns/", api.CampaignsView.as_view()),
    *api_routes(KIND),
    path("api/campaigns/<slug:id>/map/", api.MapView.as_view(kind=KIND), name="map"),
    path("api/campaigns/<slug:id>/battles/", SubgamesView.as_view(kind=KIND)),
    path("api/campaigns/<slug:id>/news/<int:turn>/", api.NewsView.as_view(kind=KIND)),
    path("api/campaigns/<slug:id>/ledger/", api.LedgerView.as_view(kind=KIND)),
    path("api/campaigns/<slug:id>/ledger.csv", api.LedgerFileView.as_view(kind=KIND), name="ledger-file"),
    path("campaigns/new/", starting.new, name="new"),
    path("campaigns/new/file/", starting.from_file, name="from-file"),
    path("campaigns/new/<slug:theatre>/", starting.compose, name="compose"),
    path("campaigns/<slug:id>/", playing.screen, name="screen"),
    path("campaigns/<slug:id>/join/", join, {"kind": KIND}, name="join"),
    path("campaigns/<slug:id>/news/", playing.news, name="news"),
    path("campaigns/<slug:id>/news/<int:turn>/", playing.news, name="news"),
    path("campaigns/<slug:id>/ledger/", playing.ledger, name="ledger"),
    path("campaigns/<slug:id>/designs/", playing.designs, name="designs"),
    path("campaigns/<slug:id>/battles/", battles.battles, name="battles"),
    path("campaigns/<slug:id>/meetings/<slug:meeting>/", battles.meeting, name="meeting"),
]
