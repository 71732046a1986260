"""Checks an exported game: always its dice, and its results too if it was played under these rules."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from reprlib import repr as abridged
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from tabletop.rules.codec import MalformedOrders, codec_for
from tabletop.rules.deeds import Deed, perform
from tabletop.rules.dice import key_hash, throw
from tabletop.rules.export import EXPORT_FORMAT, Export, ExportedStep, Heading, exported_events
from tabletop.rules.match import Match, Step
from tabletop.rules.ruleset import RULESETS, Orders
from tabletop.rules.subgames import RETURNER, Plan, host, subgame_id, subgame_key


class Unverified(ValueError):
    pass


class Verdict(Struct, frozen=True):
    steps: int
    rolls: int
    not_rerun: str | None
    """Why the results were not checked."""
    reworded: int
    """How many events have true facts, but not the sentence that this version would give them."""


class _Rolled(Struct):
    dice: list[int] = []
    stream: str = ""


def verify(text: str) -> Verdict:
    return _verify(_read(text))[0]


class _Played(NamedTuple):
    export: Export
    match: Match | None = None
    last: Any = None
    """The match and its last state, if it could be played again."""


def _verify(export: Export) -> tuple[Verdict, _Played]:
    if not export.steps or any(step.step != number for number, step in enumerate(export.steps, 1)):
        raise Unverified("Some steps are missing or out of order.")
    key = _key(export.dice_key)
    if key_hash(key) != export.dice_hash:
        raise Unverified("The dice key does not match the hash that was shown at the start.")
    rolls, not_rerun = _check_dice(export, key), _obstacle(export)
    parts = [_verify_subgame(subgame) for subgame in export.subgames]
    subgames = {played.export.id: played for _, played in parts}
    reworded, played = (0, _Played(export)) if not_rerun else _rerun(export, key, subgames)
    verdict = Verdict(
        len(export.steps) + sum(part.steps for part, _ in parts),
        rolls + sum(part.rolls for part, _ in parts),
        not_rerun or next((part.not_rerun for part, _ in parts if part.not_rerun), None),
        reworded + sum(part.reworded for part, _ in parts),
    )
    return verdict, played


def _verify_subgame(export: Export) -> tuple[Verdict, _Played]:
    try:
        return _verify(export)
    except Unverified as error:
        raise Unverified(f"In {abridged(export.title)}: {error}") from None


def _key(hexadecimal: str) -> bytes:
    try:
        return bytes.fromhex(hexadecimal)
    except ValueError:
        raise Unverified("The dice key is not hexadecimal.") from None


def _read(text: str) -> Export:
    try:
        document = msgspec.json.decode(text)
        heading = msgspec.convert(document, Heading)
        if heading.format != EXPORT_FORMAT:
            raise Unverified(f"This export has format {heading.format}, and this version reads {EXPORT_FORMAT}.")
        if not heading.finished:
            raise Unverified("The game had not ended, or its campaign had not, so its dice key is still secret.")
        export = msgspec.convert(document, Export)
    except msgspec.ValidationError as error:
        raise Unverified(f"This is not an exported game. {error}.") from None
    except msgspec.DecodeError as error:
        raise Unverified(f"This is not valid JSON{_line(text, str(error))}. {error}.") from None
    except RecursionError:
        raise Unverified("This is not an exported game. It is nested too deeply.") from None
    return export


def _line(text: str, fault: str) -> str:
    offset = fault.rpartition("(byte ")[2].removesuffix(")")
    before = text.encode()[: int(offset) if offset.isdigit() else None]
    return f" at line {len(before.splitlines()) or 1}"


def _check_dice(export: Export, key: bytes) -> int:
    streams = set()
    for step in export.steps:
        if step.deeds and (rewind := step.deeds[0].rewind):
            key = _key(rewind.key)
            if not step.events or step.events[0].get("dice_hash") != key_hash(key):
                raise Unverified(f"Step {step.step}: the new dice key does not match the hash shown at the rewind.")
        for n, event in enumerate(step.events, 1):
            try:
                rolled = msgspec.convert(event, _Rolled)
            except msgspec.ValidationError as error:
                raise Unverified(f"Step {step.step}, event {n}: {error}.") from None
            if rolled.dice or rolled.stream:
                true_dice = list(throw(key, rolled.stream, len(rolled.dice) or 1))
                if not rolled.stream or rolled.dice != true_dice:
                    raise Unverified(
                        f"Step {step.step}, event {n}: the dice are {abridged(rolled.dice)}, "
                        f"but the key gives {abridged(true_dice)}."
                    )
                streams.add(rolled.stream)
    return len(streams)


def _obstacle(export: Export) -> str | None:
    if export.ruleset not in RULESETS:
        raise Unverified(f"There is no ruleset called {abridged(export.ruleset)}. A later version may have it.")
    ours = RULESETS[export.ruleset].VERSION
    if others := {step.rules_version for step in export.steps} - {ours}:
        return f"the game was played under version {min(others)} of the rules, and this is version {ours}"
    return None


def _rerun(export: Export, key: bytes, subgames: Mapping[str, _Played]) -> tuple[int, _Played]:
    ruleset, reworded = RULESETS[export.ruleset], 0
    try:
        match = Match(ruleset, msgspec.json.decode(msgspec.json.encode(export.setup), type=ruleset.SETUP), key)
        if export.seats != list(ruleset.seats(match.setup)):
            raise Unverified("The seats are not those of the setup.")
        for claimed, step in zip(export.steps, _replay(match, export, subgames), strict=True):
            reworded += _compare(match, claimed, step)
    except Unverified:
        raise
    except msgspec.ValidationError as error:
        raise Unverified(f"The setup is malformed. {error}.") from None
    except Exception as error:
        raise Unverified(f"The rules cannot play this setup with these orders: {error!r}.") from error
    if match.status(step.state).outcome != export.outcome:
        raise Unverified("The outcome is not the one that the orders and dice give.")
    return reworded, _Played(export, match, step.state)


def _replay(match: Match, export: Export, subgames: Mapping[str, _Played]) -> Iterator[Step]:
    states: dict[int, Any] = {}
    plans: dict[str, Plan] = {}
    for claimed in export.steps:
        last = states.get(claimed.step - 1)
        if last is None:
            step = match.start(claimed.computer)
        elif match.status(last).outcome:
            raise Unverified(f"Step {claimed.step} comes after the end of the game.")
        elif claimed.played:
            if match.calls(last):
                raise Unverified(f"Step {claimed.step} was played before the battles of the last had ended.")
            step = match.advance(last, _commits(match, claimed), claimed.computer)
        else:
            step = Step(last, [], {})
        state, records = step.state, list(step.records)
        for nth, deed in enumerate(claimed.deeds):
            if deed.rewind:
                if nth or claimed.played or deed.rewind.step not in states:
                    raise Unverified(f"Step {claimed.step} has a rewind that cannot have been made.")
                match, state = match.rekeyed(_key(deed.rewind.key)), states[deed.rewind.step]
            for call in match.calls(state):  # A plan is made from the first state that calls for it.
                if f"{claimed.step}/{call.id}" not in plans:
                    plans[f"{claimed.step}/{call.id}"] = host(match.ruleset).plan(match.setup, state, call.id)
            if deed.by == RETURNER and deed.edit is not None:
                key = subgame_key(match.key, claimed.step, deed.id)
                played, plan = subgames.get(subgame_id(export.id, key)), plans.get(f"{claimed.step}/{deed.id}")
                if not (played and plan and played.export.dice_key == key.hex()):
                    raise Unverified(f"Step {claimed.step} has the result of a battle that is not in the file.")
                _check_result(match, state, deed, plan, played)
            state, happened = perform(match, state, deed, claimed.step, claimed.deeds[:nth])
            records += happened
        states[claimed.step] = state
        yield Step(state, records, {})


def _check_result(match: Match, state: Any, deed: Deed, plan: Plan, played: _Played) -> None:
    title = abridged(played.export.title)
    if played.match is None:
        return
    if (played.match.ruleset.NAME, _plain(played.match.setup)) != (plan.ruleset, _plain(plan.setup)):
        raise Unverified(f"{title} is not the battle that the campaign asked for.")
    if deed.edit != _plain(host(match.ruleset).result(match.setup, state, deed.id, played.match, played.last)):
        raise Unverified(f"The result that the campaign took is not that of {title}.")


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _commits(match: Match, claimed: ExportedStep) -> dict[str, Orders]:
    codec = codec_for(match.ruleset.NAME)
    try:
        return {seat: codec.read_orders(msgspec.json.encode(given)) for seat, given in claimed.orders.items()}
    except MalformedOrders as error:
        raise Unverified(f"Step {claimed.step}: {error}") from None


def _compare(match: Match, claimed: ExportedStep, step: Step) -> int:
    status = match.status(step.state)
    true_events = _plain(exported_events(match, step.state, step.records))
    for n, (given, true) in enumerate(zip_longest(claimed.events, true_events), 1):
        if _facts(given) != _facts(true):
            expected = f"“{true['text']}”" if true else "no such event"
            raise Unverified(f"Step {claimed.step}, event {n} is not what the orders and dice give: {expected}")
    if (claimed.round, claimed.phase) != (status.round, status.phase):
        raise Unverified(f"Step {claimed.step} should be at round {status.round}, {status.phase}.")
    return sum(given != true for given, true in zip(claimed.events, true_events, strict=True))


def _facts(event: dict[str, Any] | None) -> dict[str, Any] | None:
    """Sentences may be reworded from one release to the next without any change to the rules."""
    return event and {name: value for name, value in event.items() if name != "text"}
