from django.urls import path

from shipyard.api import crews, designs, drafts, retrofits
from shipyard.pages import compare, crew, design, designer, index, retrofit

app_name = "shipyard"

urlpatterns = [
    path("shipyard/", index.index, name="index"),
    path("shipyard/designs/new/", designer.designer, name="new-design"),
    path("shipyard/designs/figures/", designer.figures, name="figures"),
    path("shipyard/designs/<slug:id>/", design.sheet, name="design"),
    path("shipyard/designs/<slug:id>/edit/", designer.designer, name="edit-design"),
    path("shipyard/designs/<slug:id>/file/", design.file, name="design-file"),
    path("shipyard/designs/<slug:id>/share/", design.share, name="share-design"),
    path("shipyard/designs/<slug:id>/delete/", design.delete, name="delete-design"),
    path("shipyard/designs/<slug:id>/retrofit/", retrofit.yard, name="retrofit"),
    path("shipyard/designs/<slug:id>/retrofit/do-it-yourself/", retrofit.do_it_yourself, name="do-it-yourself"),
    path("shipyard/designs/<slug:id>/retrofit/keep/", retrofit.keep, name="keep-retrofit"),
    path("shipyard/compare/", compare.side_by_side, name="compare"),
    path("shipyard/crews/new/", crew.editor, name="new-crew"),
    path("shipyard/crews/posts/", crew.posts, name="posts"),
    path("shipyard/crews/<slug:id>/", crew.editor, name="crew"),
    path("shipyard/crews/<slug:id>/delete/", crew.delete, name="delete-crew"),
    path("api/designs/", designs.DesignsView.as_view()),
    path("api/designs/preview/", drafts.DraftView.as_view()),
    path("api/designs/<slug:id>/", designs.DesignView.as_view()),
    path("api/designs/<slug:id>/copy/", designs.CopyView.as_view()),
    path("api/designs/<slug:id>/compare/<slug:other>/", designs.CompareView.as_view()),
    path("api/designs/<slug:id>/retrofit/", retrofits.YardView.as_view()),
    path("api/designs/<slug:id>/retrofit/do-it-yourself/", retrofits.DoItYourselfView.as_view()),
    path("api/crews/", crews.CrewsView.as_view()),
    path("api/crews/<slug:id>/", crews.CrewView.as_view()),
    path("api/crews/<slug:id>/sheet/<slug:design>/", crews.CrewSheetView.as_view()),
]
