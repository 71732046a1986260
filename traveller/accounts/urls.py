from django.urls import path

from traveller.accounts import api, pages

app_name = "accounts"

urlpatterns = [
    path("account/", pages.overview, name="overview"),
    path("account/sign-up/", pages.sign_up, name="sign-up"),
    path("account/sign-in/", pages.sign_in, name="sign-in"),
    path("account/sign-out/", pages.sign_out, name="sign-out"),
    path("account/email/", pages.change_email, name="email"),
    path("account/password/", pages.change_password, name="password"),
    path("account/delete/", pages.delete, name="delete"),
    path("account/reset/", pages.reset, name="reset"),
    path("account/reset/<slug:token>/", pages.new_password, name="new-password"),
    path("api/accounts/", api.AccountsView.as_view()),
    path("api/sign-in/", api.SignInView.as_view()),
    path("api/sign-out/", api.SignOutView.as_view()),
    path("api/account/", api.AccountView.as_view()),
    path("api/account/delete/", api.DeletionView.as_view()),
    path("api/account/reset/", api.ResetView.as_view()),
]
