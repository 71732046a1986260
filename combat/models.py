from tabletop.models import Game


class Battle(Game):
    KIND = "battles"

    class Meta:
        proxy = True
