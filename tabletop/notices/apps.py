from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "tabletop.notices"

    def ready(self) -> None:
        from tabletop import hooks
        from tabletop.notices import courier, outbox

        hooks.ON_ARRIVALS.append(outbox.announce_steps)
        hooks.ON_CALLS.append(outbox.announce_calls)
        hooks.ON_SWEEP.extend([outbox.announce_deadlines, courier.send_mail, courier.send_webhooks])
