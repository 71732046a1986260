"""The account's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from tabletop.players import change_cookie, keep_in_cookie, presented_secret
from tabletop.refusals import Conflict
from traveller.accounts import membership
from traveller.accounts.forms import (
    NO_MAIL,
    EmailForm,
    NewPasswordForm,
    PasswordCheck,
    ResetForm,
    SignInForm,
    SignUpForm,
    account_to_reset,
)
from traveller.accounts.models import Account

# While a browser is signed in, this keeps the secret of a guest who still holds a seat.
GUEST_COOKIE = "traveller_guest"


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _show(request: HttpRequest, template: str, *shown: forms.BaseForm) -> HttpResponse:
    status = 400 if any(form.errors for form in shown) else 200
    return render(request, f"accounts/{template}.html", {"forms": shown}, status=status)


def signed_in(view: Callable[[HttpRequest, Account], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if account := membership.current_account(request):
            return view(request, account)
        return redirect(f"{reverse('accounts:sign-in')}?{urlencode({'next': request.path})}")

    return checked


def _onward(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/")


def _enter(request: HttpRequest, account: Account) -> HttpResponse:
    former = presented_secret(request)
    entered = membership.sign_in(request, account)
    membership.sign_out(request)
    change_cookie(request, entered.secret)
    response = redirect("lobby:games") if entered.left_with_guest else _onward(request)
    if entered.left_with_guest:
        keep_in_cookie(response, GUEST_COOKIE, former)
        seats = ", ".join(f"{seat.name} in {seat.game.title}" for seat in entered.left_with_guest[:5])
        messages.warning(
            request,
            f"An account has one seat in a game, so this browser keeps its guest's: {seats}. Sign out to play there.",
        )
    return response


def _leave(request: HttpRequest) -> HttpResponse:
    change_cookie(request, request.COOKIES.get(GUEST_COOKIE, ""))
    response = redirect("home")
    keep_in_cookie(response, GUEST_COOKIE, "")
    return response


def sign_up(request: HttpRequest) -> HttpResponse:
    membership.check_sign_up_is_open()
    form = SignUpForm(_posted(request))
    if form.is_valid():
        return _enter(request, membership.sign_up(request, form))
    return _show(request, "sign_up", form)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, _posted(request))
    if form.is_valid():
        return _enter(request, form.get_user())
    return _show(request, "sign_in", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if not membership.current_account(request):
        return redirect("home")  # A guest has no way back in, so a second click must not take its cookie.
    membership.sign_out(request)
    return _leave(request)


@signed_in
def overview(request: HttpRequest, account: Account) -> HttpResponse:
    if request.method == "POST":
        membership.sign_out_elsewhere(account, presented_secret(request))
        messages.success(request, "Every other browser and program is signed out.")
        return redirect("accounts:overview")
    return render(request, "accounts/overview.html", {"others": account.player.sign_ins.count() - 1})


@signed_in
def change_email(request: HttpRequest, account: Account) -> HttpResponse:
    form, check = EmailForm(_posted(request), instance=account), PasswordCheck(request, account, _posted(request))
    if check.is_valid() and form.is_valid():
        account.save(update_fields=["email"])
        messages.success(request, "Your email address is changed.")
        return redirect("accounts:overview")
    return _show(request, "email", form, check)


@signed_in
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    check, form = PasswordCheck(request, account, _posted(request)), NewPasswordForm(account, _posted(request))
    if check.is_valid() and form.is_valid():
        membership.set_password(account, form.cleaned_data["new_password1"], presented_secret(request))
        messages.success(request, "Your password is changed, and every other browser is signed out.")
        return redirect("accounts:overview")
    return _show(request, "password", check, form)


@signed_in
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    check = PasswordCheck(request, account, _posted(request))
    if check.is_valid():
        membership.delete_account(account)
        messages.success(request, "Your account is deleted.")
        return _leave(request)
    return _show(request, "delete", check)


def reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL:
        raise Conflict(NO_MAIL)
    form = ResetForm(_posted(request))
    if form.is_valid():
        form.send(request)
        messages.success(request, "If an account has that address, a link is on its way to it.")
        return redirect("accounts:sign-in")
    return _show(request, "reset", form)


def new_password(request: HttpRequest, token: str) -> HttpResponse:
    account = account_to_reset(token)
    form = NewPasswordForm(account, _posted(request))
    if form.is_valid():
        membership.set_password(account, form.cleaned_data["new_password1"])
        messages.success(request, f"Your password is set, and you are signed in as {account.username}.")
        return _enter(request, account)
    return _show(request, "password", form)
