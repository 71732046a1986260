"""Django's admin. An operator may also be a player, so it shows no setup, orders, log, dice key or talk."""

from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tabletop.lobby.models import Offer
from tabletop.models import Game, Seat
from tabletop.notices.models import Notice
from tabletop.refusals import Refusal
from traveller.accounts import membership, pages
from traveller.accounts.forms import reset_link
from traveller.accounts.models import Account


class Site(admin.AdminSite):
    """It shares the site's own sign-in."""

    site_header = site_title = "Traveller Table"
    index_title = "Operator's pages"

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect(f"{reverse('accounts:sign-in')}?{urlencode({'next': request.GET.get('next', '/admin/')})}")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return pages.sign_out(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("accounts:password")


site = Site()


class Brief(admin.ModelAdmin):  # type: ignore[type-arg]
    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        """Django would list every row that goes too, and with them who has been drafting or talking."""
        return [str(each) for each in objs], {}, set(), []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would let an address filter by any column, and so tell what the pages leave out."""
        if lookup.removesuffix("__exact") not in self.list_filter:
            raise Refusal("This list has no such filter.")
        return True


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Account, site=site)
class Accounts(Brief):
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff")
    search_fields = ("username", "email")
    fields = ("username", "email", "is_active", "is_staff")
    actions = ("make_password_links",)

    @admin.action(description="Make links that set a new password")
    def make_password_links(self, request: HttpRequest, accounts: Iterable[Account]) -> None:
        for account in accounts:
            told = f"Give {account} this link, which sets a password once, within three days: {reset_link(account)}"
            self.message_user(request, told, messages.INFO)

    def save_model(self, request: HttpRequest, obj: Account, form: Any, change: bool) -> None:
        obj.is_superuser = obj.is_staff
        if not change:
            obj.set_unusable_password()
        obj.save()
        if not change:
            self.make_password_links(request, [obj])
        if not obj.is_active:
            membership.sign_out_elsewhere(obj)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        transaction.on_commit(partial(membership.delete_account, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Account]) -> None:
        for account in queryset:
            self.delete_model(request, account)


class Seats(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("name", "side", "computer", "joined", "account")
    readonly_fields = ("account",)

    def account(self, seat: Seat) -> str:
        holders = (membership.account_of(credential.player) for credential in seat.credentials.all())
        return ", ".join(sorted({account.username for account in holders if account})) or "-"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return Seat.objects.prefetch_related("credentials__player__account")


@admin.register(Game, site=site)
class Games(ReadOnly, Brief):
    list_display = ("title", "id", "kind", "round", "phase", "finished", "created", "updated")
    list_filter = ("finished", "kind")
    search_fields = ("=id", "title")
    ordering = ("-updated",)
    fields = (*list_display, "step", "waiting_on")
    inlines = (Seats,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        """That a campaign's battle is being fought at all is a secret."""
        return Game.objects.filter(sealed=False)


@admin.register(Offer, site=site)
class Offers(ReadOnly, Brief):
    list_display = ("id", "invitation__seat__game__title", "invitation__seat__name", "created")
    list_select_related = ("invitation__seat__game",)
    fields = ("id", "created")


@admin.register(Notice, site=site)
class Outbox(ReadOnly, Brief):
    list_display = ("created", "kind", "game", "seat", "destination", "tries", "due", "destination__problem")
    list_filter = ("kind", "destination__kind")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.filter(game__sealed=False)
