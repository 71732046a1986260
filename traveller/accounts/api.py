"""Accounts for programs. A sign-in's token works wherever a player's does."""

from typing import Annotated

from django import forms
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tabletop.players import bearer_token, presented_secret
from tabletop.refusals import Refusal, Unidentified
from tabletop.rules.ruleset import Problem
from tabletop.web.bodies import read_body
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS, answers
from traveller.accounts import membership
from traveller.accounts.forms import (
    EmailForm,
    NewPasswordForm,
    PasswordCheck,
    ResetForm,
    SignInForm,
    SignUpForm,
    account_to_reset,
)
from traveller.accounts.models import Account

DONE = {"204": None, "default": ERRORS}


class NameAndPassword(Struct, forbid_unknown_fields=True):
    name: str
    password: str


class NewAccount(NameAndPassword):
    email: str = ""


class SignedIn(Struct):
    token: str
    left_with_guest: Annotated[list[str], Meta(description="Games where the guest and the account have a seat each.")]


class OwnAccount(Struct):
    name: str
    email: str


class CurrentPassword(Struct, forbid_unknown_fields=True):
    password: str


class AccountChange(CurrentPassword):
    email: str | None = None
    new_password: str | None = None


class ResetWanted(Struct, forbid_unknown_fields=True):
    email: str


class PasswordReset(Struct, forbid_unknown_fields=True):
    token: Annotated[str, Meta(max_length=100, pattern=r"^[a-z0-9-]+$", description="The last part of the link.")]
    new_password: str


def _check(form: forms.BaseForm) -> None:
    if not form.is_valid():
        labels = {field.name: f"{field.label}: ".replace(" again", "") for field in form}
        told = (labels.get(name, "") + str(error) for name, errors in form.errors.items() for error in errors)
        raise Refusal(*map(Problem, dict.fromkeys(told)))


def _check_new_password(account: Account, password: str) -> None:
    _check(NewPasswordForm(account, {"new_password1": password, "new_password2": password}))


def _own(request: Request) -> Account:
    if account := membership.current_account(request):
        return account
    raise Unidentified("Send the token from POST /api/sign-in/ as `Authorization: Bearer TOKEN`.")


def _enter(request: Request, account: Account, status: int) -> Response:
    # The answer sets no cookie, so a guest known only by one keeps what it has.
    entered = membership.sign_in(request, account, bring_guest=bearer_token(request) is not None)
    return Response(SignedIn(entered.secret, [seat.game_id for seat in entered.left_with_guest]), status)


class AccountsView(APIView):
    @extend_schema(request=body(NewAccount), responses={"201": shape(SignedIn), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Sign up and in. Send a guest's token too, and all that the guest has moves to the account."""
        membership.check_sign_up_is_open()
        new = read_body(request, NewAccount)
        given = {"username": new.name, "email": new.email, "password1": new.password, "password2": new.password}
        _check(form := SignUpForm(given))
        return _enter(request, membership.sign_up(request, form), 201)


class SignInView(APIView):
    @extend_schema(request=body(NameAndPassword), responses=answers(SignedIn))
    def post(self, request: Request) -> Response:
        """A new token for the account. Send a guest's token too, and all that the guest has moves to the account."""
        given = read_body(request, NameAndPassword)
        _check(form := SignInForm(request._request, {"username": given.name, "password": given.password}))
        return _enter(request, form.get_user(), 200)


class SignOutView(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request) -> Response:
        """End this token, and close its sockets."""
        _own(request)
        membership.sign_out(request)
        return Response(status=204)


class AccountView(APIView):
    @extend_schema(responses=answers(OwnAccount))
    def get(self, request: Request) -> Response:
        """Your account."""
        account = _own(request)
        return Response(OwnAccount(account.username, account.email))

    @extend_schema(request=body(AccountChange), responses=answers(OwnAccount))
    def patch(self, request: Request) -> Response:
        """Change the email address or the password. A new password signs out every other token and browser."""
        account, change = _own(request), read_body(request, AccountChange)
        _check(PasswordCheck(request, account, {"password": change.password}))
        if change.email is not None:
            _check(EmailForm({"email": change.email}, instance=account))
        if change.new_password is not None:
            _check_new_password(account, change.new_password)
            membership.set_password(account, change.new_password, presented_secret(request))
        account.save(update_fields=["email"])
        return self.get(request)


class DeletionView(APIView):
    @extend_schema(request=body(CurrentPassword), responses=DONE)
    def post(self, request: Request) -> Response:
        """Delete the account and all that it keeps. It resigns from its running games."""
        account = _own(request)
        _check(PasswordCheck(request, account, {"password": read_body(request, CurrentPassword).password}))
        membership.delete_account(account)
        return Response(status=204)


class ResetView(APIView):
    @extend_schema(request=body(ResetWanted), responses=DONE)
    def post(self, request: Request) -> Response:
        """Mail a link that sets a new password. The answer is the same whether or not an account has the address."""
        _check(form := ResetForm({"email": read_body(request, ResetWanted).email}))
        form.send(request)
        return Response(status=204)

    @extend_schema(request=body(PasswordReset), responses=DONE)
    def put(self, request: Request) -> Response:
        """Set a new password by that link, and sign out everywhere."""
        given = read_body(request, PasswordReset)
        account = account_to_reset(given.token)
        _check_new_password(account, given.new_password)
        membership.set_password(account, given.new_password)
        return Response(status=204)
