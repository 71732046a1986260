"""Sending by SMTP."""

import logging
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.timesince import timeuntil

from tabletop.notices.models import Destination
from tabletop.notices.wording import Undelivered, Words, own_link

logger = logging.getLogger(__name__)

NO_MAIL = "This server has no mail server set, so it sends no email."


def send(destination: Destination, words: Words) -> None:
    if not settings.MAIL:
        raise Undelivered(NO_MAIL)
    unsubscribe = own_link("notices:unsubscribe", destination.token)
    due = words.deadline and f" Orders are due in {timeuntil(words.deadline)}, at {words.deadline:%H:%M UTC on %d %B}."
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]),
    }
    body = f"{words.text}{due or ''}\n\n{words.link}\n\nTo stop all these notices: {unsubscribe}\n"
    connection = get_connection()
    try:
        connection.open()
        subject = " ".join(words.subject.split())
        EmailMessage(subject, body, to=[destination.address], headers=headers, connection=connection).send()
    except (OSError, ValueError) as error:
        logger.warning("Could not send mail: %r", error)
        raise Undelivered("The mail server could not be reached, or refused the message.") from error
    finally:
        with suppress(OSError):  # The message has been accepted, and must not be sent again.
            connection.close()
