from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "tabletop.talk"

    def ready(self) -> None:
        from tabletop import hooks
        from tabletop.talk.conversation import forget_player

        hooks.ON_CHANGE_OF_HANDS.append(forget_player)
