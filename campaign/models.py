from tabletop.models import Game


class Campaign(Game):
    KIND = "campaigns"

    class Meta:
        proxy = True
