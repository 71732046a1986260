"""Seeded ways to spoil good input. FUZZ=30 makes a run thirty times as long, and FUZZ_SEED makes it another run."""

import os
import re
from copy import deepcopy
from random import Random

LENGTH = int(os.environ.get("FUZZ", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))

NUMBERS = [0, 1, -1, 2, 7, 99, 1000, 65_536, 10**6, 2**31, -(2**31), 2**63, -(2**63) - 1, 10**30, 0.5, 1e308]
NUMERALS = [*map(str, NUMBERS), "1e999999", "1e-999999", "NaN", "sNaN", "inf", "-0", "9" * 5000, "²", "٣", "1,2.3", "."]
WORDS = [
    *("", " ", "\0", "a\0b", "\ud800", "\n", "a\r\nb", "\u2028", "İß", "🚀", "x" * 300, "O'Brien <b>"),
    *("{0}", "%s", "=1+1", "../", '"', "\\", "[", "(", "|", "#", ":", "\t", ",", "-", "__class__", "a\\u0000"),
]
OTHERS = [None, True, False, [], {}, [[]], [None], {"": {}}]


def chances(name, count):
    """One generator for each case, so that a case can be run again alone."""
    return (Random(f"{name} {SEED} {number}") for number in range(count * LENGTH))


def mangled_text(chance, text):
    """Bytes, since some of the harm is to the encoding."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        text = chance.choice(_HARMS)(chance, text or " ")
    return text.encode(errors="surrogatepass")


def _in_place_of(pattern, replacements):
    def harm(chance, text):
        spans = [found.span() for found in re.finditer(pattern, text)]
        start, end = chance.choice(spans or [(0, 0)])
        return text[:start] + chance.choice(replacements or [text[a:b] for a, b in spans] or [""]) + text[end:]

    return harm


def _cut(chance, text):
    start = chance.randrange(len(text))
    return text[:start] + text[start + chance.choice((1, 5, 50, len(text))) :]


def _stutter(chance, text):
    """Finds readers whose time grows faster than their input."""
    start = chance.randrange(len(text))
    return text[:start] + text[start : start + chance.choice((1, 2, 9))] * chance.choice((3, 20_000)) + text[start:]


_HARMS = [
    *[_in_place_of(r"\d+", NUMERALS)] * 3,
    _in_place_of(r"\w+", WORDS),
    _in_place_of(r"\w+", None),
    _in_place_of(r"(?s).", [*WORDS, *"09AZ"]),
    _in_place_of(r"(?m)^.*\n", None),
    _in_place_of(r"(?m)^.*\n", [""]),
    _cut,
    _stutter,
]


def places(holder):
    """Every value within parsed JSON, as its holder and key."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def mangled_json(chance, value):
    """Mostly of the right types still, so that it gets past the decoder and into the rules."""
    root = [deepcopy(value)]
    for _ in range(chance.choice((1, 1, 2, 3))):
        everywhere = list(places(root))
        holder, key = chance.choice(everywhere)
        old, throw = holder[key], chance.random()
        if throw < 0.1 and holder is not root:
            del holder[key]
        elif throw < 0.15 and isinstance(holder, dict):
            holder[chance.choice(WORDS)] = holder.pop(key)
        elif throw < 0.25:
            holder[key] = deepcopy(chance.choice(chance.choice((NUMBERS, WORDS, OTHERS))))
        elif throw < 0.55:
            holder[key] = deepcopy(chance.choice([at[k] for at, k in everywhere if type(at[k]) is type(old)]))
        else:
            holder[key] = _extreme(chance, old)
    return root[0]


def _extreme(chance, old):
    match old:
        case bool():
            return not old
        case int() | float():
            return chance.choice(NUMBERS)
        case str():
            return chance.choice(NUMERALS if old[:1].isdigit() else WORDS)
        case list():
            return [deepcopy(item) for item in old * chance.choice((0, 2, 30 if len(old) < 30 else 1))]
    return {}
