from django.urls import path

from tabletop.notices import api, pages
from tabletop.notices.models import Destination

app_name = "notices"

urlpatterns = [
    path("notices/", pages.choose, name="settings"),
    path("notices/confirm/<slug:token>/", pages.confirm, name="confirm"),
    path("notices/stop/<slug:token>/", pages.unsubscribe, name="unsubscribe"),
    path("api/notices/", api.NoticesView.as_view()),
]
for kind in Destination.Kind.values:
    urlpatterns += [
        path(f"api/notices/{kind}/", api.DestinationView.as_view(), {"kind": kind}),
        path(f"api/notices/{kind}/test/", api.TrialView.as_view(), {"kind": kind}),
    ]
