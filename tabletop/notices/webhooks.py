"""Posting to a Discord webhook. httpx is imported on first use, as it would slow every start."""

import re
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone

from tabletop.notices.models import Destination
from tabletop.notices.wording import Undelivered, Words

if TYPE_CHECKING:
    import httpx

# Narrow enough that no two parsers can disagree about its host.
WEBHOOK = re.compile(r"(https?://[a-z0-9.:\[\]-]+)/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?thread_id=\d+)?", re.I | re.A)
MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:@-]")
NO_PREVIEWS = 4
LONGEST_PART = 400  # Escaped, two of these fit in Discord's 2,000 characters.
LONGEST_REST = 24 * 3600


def check_address(address: str) -> None:
    if not (found := WEBHOOK.fullmatch(address)):
        raise Undelivered("That is not a webhook's address. It looks like https://HOST/api/webhooks/NUMBER/TOKEN.")
    if found[1].lower() not in settings.WEBHOOK_ORIGINS:
        raise Undelivered(f"This server sends webhooks only to: {', '.join(settings.WEBHOOK_ORIGINS) or 'nowhere'}.")


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split())[:LONGEST_PART])


@cache
def _client() -> "httpx.Client":
    import httpx

    return httpx.Client(timeout=10, follow_redirects=False, trust_env=False)


def send(destination: Destination, words: Words) -> None:
    import httpx

    check_address(destination.address)  # The operator may have narrowed the list since it was saved.
    if Destination.objects.filter(address=destination.address, resting_until__gt=timezone.now()).exists():
        raise Undelivered("The webhook has asked for a pause. Try again shortly.")
    due = f" Orders are due <t:{words.deadline.timestamp():.0f}:R>." if words.deadline else ""
    message = {
        "content": f"**{_plain(words.subject)}**\n{_plain(words.text)}{due}\n{words.link}",
        "allowed_mentions": {"parse": []},
        "flags": NO_PREVIEWS,
    }
    try:
        # Without `wait`, Discord answers before it knows whether it has kept the message.
        answer = _client().post(httpx.URL(destination.address).copy_add_param("wait", "true"), json=message)
    except httpx.HTTPError as error:
        raise Undelivered("The webhook could not be reached.") from error
    _obey_rate_limit(destination, answer)
    if answer.status_code in (401, 404):
        Destination.objects.filter(pk=destination.pk).update(active=False)
        raise Undelivered("The webhook no longer exists. Make a new one, and save its address.")
    if not answer.is_success:
        raise Undelivered(f"The webhook answered with status {answer.status_code}.")


def _obey_rate_limit(destination: Destination, answer: "httpx.Response") -> None:
    if answer.status_code == 429:
        asked = answer.headers.get("Retry-After", "")
    elif answer.headers.get("X-RateLimit-Remaining") == "0":
        asked = answer.headers.get("X-RateLimit-Reset-After", "")
    else:
        return
    seconds = min(float(asked), LONGEST_REST) if re.fullmatch(r"\d+(\.\d+)?", asked, re.A) else 60
    resting = Destination.objects.filter(kind=Destination.Kind.WEBHOOK)
    if "X-RateLimit-Global" not in answer.headers:
        resting = resting.filter(address=destination.address)
    resting.update(resting_until=timezone.now() + timedelta(seconds=seconds))
