"""Django's account forms, in our words and under our limits."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse

from tabletop.limits import MINUTE, Limit, address_of, spend_message
from tabletop.players import AnyRequest
from tabletop.refusals import Conflict
from traveller.accounts.models import Account

NO_MAIL = "This server has no mail server set, so it cannot send a link. Its operator can make one for you."
PASSWORD_RULE = "At least 8 characters, and not a common password."
GUESSES_AT_ONE = Limit(20, 15 * MINUTE, "wrong passwords for that name")
GUESSES = Limit(300, 15 * MINUTE, "wrong passwords from your address")


class Guess:
    """A try at a password. It is counted before it is checked, so that many at once cannot slip by."""

    def __init__(self, request: AnyRequest, name: str) -> None:
        self._address, self._name = address_of(request), name.lower()
        GUESSES_AT_ONE.spend((self._address, self._name), self._name)
        GUESSES.spend(self._address, self._name)

    def was_right(self) -> None:
        GUESSES_AT_ONE.refund((self._address, self._name), {self._name})
        GUESSES.refund(self._address, {self._name})


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Account
        fields = ("username", "email")
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {"email": "For resetting a forgotten password. Other players never see it."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_RULE
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class SignInForm(auth.AuthenticationForm):
    error_messages = {**auth.AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.request:
            guess = Guess(self.request, self.cleaned_data["username"])
            super().clean()
            guess.was_right()
        return self.cleaned_data


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_RULE
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""


class PasswordCheck(forms.Form):
    """Whoever finds a browser signed in cannot take the account, or destroy it."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: AnyRequest, account: Account, data: Any) -> None:
        super().__init__(data)
        self._request, self._account = request, account

    def clean_password(self) -> None:
        guess = Guess(self._request, self._account.username)
        if not self._account.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        guess.was_right()


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Account
        fields = ("email",)
        help_texts = {"email": "For resetting a forgotten password. Leave it empty to have none."}


class ResetForm(auth.PasswordResetForm):
    def send(self, request: AnyRequest) -> None:
        if not settings.MAIL:
            raise Conflict(NO_MAIL)
        email = self.cleaned_data["email"]
        spend_message(request, email)
        for account in Account.objects.filter(email__iexact=email, is_active=True):
            context = {"name": account.username, "link": reset_link(account), "user": account}
            self.send_mail("accounts/reset_subject.txt", "accounts/reset_mail.txt", context, None, account.email)


def reset_link(account: Account) -> str:
    """Made from the server's own address, since whoever asks for one can put any host in the request."""
    token = f"{account.pk}-{default_token_generator.make_token(account)}"
    return f"{settings.OWN_URL}{reverse('accounts:new-password', args=[token])}"


def account_to_reset(token: str) -> Account:
    number, _, proof = token.partition("-")
    account = Account.objects.filter(pk=number, is_active=True).first() if re.fullmatch(r"\d{1,18}", number) else None
    if account is None or not default_token_generator.check_token(account, proof):
        raise Conflict("This link has been used, or is over three days old. Ask for a new one.")
    return account
