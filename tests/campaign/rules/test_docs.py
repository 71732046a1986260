import re
from pathlib import Path
from typing import get_args

import msgspec

from campaign.rules.stars.orders import Orders, StarTask
from campaign.scenarios.files import ready_made, setup_of
from tests.campaign.rules.drill import War

ORDERS = (Path(__file__).parents[3] / "docs" / "orders-campaign.md").read_text()


def test_the_example_orders_are_legal():
    game = War(setup_of(ready_made()["border-war"]))
    examples = [
        msgspec.json.decode(each, type=dict[str, Orders]) for each in re.findall(r"```json(.*?)```", ORDERS, re.S)
    ]
    assert [game.problems(each["orders"], "Peleth Union") for each in examples] == [[], []]


def test_every_task_is_listed_with_its_keys():
    for task in get_args(StarTask):
        row = next(
            line
            for line in ORDERS.splitlines()
            if re.match(rf"\| [^|]*`{task.__struct_config__.tag}`[^|]*\|.*\|.*\|", line)
        )
        assert [key for key in task.__struct_fields__ if f"`{key}`" not in row] == []
