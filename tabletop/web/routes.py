"""The routes that every kind of game has, such as /api/battles/ID/… and /ws/battles/ID/."""

from functools import partial
from typing import Any

from django.urls import URLPattern, path

from tabletop.talk import api as talk_views
from tabletop.web import conduct_views, history_views, play_views, seat_views
from tabletop.web.seated import GameView
from tabletop.web.socket import game_socket

VIEWS: dict[str, type[GameView]] = {
    "": play_views.StateView,
    "orders/": play_views.OrdersView,
    "draft/": play_views.DraftView,
    "preview/": play_views.PreviewView,
    "acts/": conduct_views.ActsView,
    "substitutes/": conduct_views.SubstitutesView,
    "spectators/": conduct_views.SpectatorsView,
    "visit/": conduct_views.VisitView,
    "talk/": talk_views.TalkView,
    "talk/read/": talk_views.ReadView,
    "events/": history_views.EventsView,
    "timeline/": history_views.TimelineView,
    "steps/<int:step>/": history_views.StepView,
    "report/": history_views.ReportView,
    "export/": history_views.ExportView,
    "invitations/": seat_views.InvitationsView,
    "invitation/": seat_views.InvitationView,
    "join/": seat_views.JoinView,
    "devices/": seat_views.DevicesView,
    "rematch/": seat_views.RematchView,
}


def api_routes(kind: str) -> list[URLPattern]:
    return [path(f"api/{kind}/<slug:id>/{tail}", view.as_view(kind=kind)) for tail, view in VIEWS.items()]


def socket_route(kind: str) -> Any:
    application: Any = partial(game_socket, kind)
    return path(f"ws/{kind}/<slug:id>/", application)
