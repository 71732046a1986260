"""Retrofits of the designs that a player can see. Nothing is stored: the answer holds the ship as it would be."""

from shipyard.rules import do_it_yourself, retrofit
from shipyard.rules.design import Design
from tabletop import tokens
from tabletop.refusals import Refusal
from tabletop.rules.dice import Dice


def ask_yard(design: Design, order: retrofit.YardOrder) -> retrofit.Quote:
    try:
        return retrofit.quote(design, order)
    except retrofit.NoRetrofit as error:
        raise Refusal(str(error)) from error


def do_the_job(design: Design, plan: do_it_yourself.Plan) -> do_it_yourself.Job:
    try:
        return do_it_yourself.work(design, plan, Dice(tokens.new_dice_key(), "retrofit"))
    except retrofit.NoRetrofit as error:
        raise Refusal(str(error)) from error
