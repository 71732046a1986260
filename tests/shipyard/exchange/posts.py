"""Ships as people post them, and the ways in which they come to harm on the way."""

import re

from shipyard.ship_files import read_file, report

LANTERN = """\
CL-204 Lantern        CL-C4346F3-460100-54709-0  MCr 2,950.25     3,600 tons
     batteries bearing            3     221 1                     Crew=112.
             batteries            3     221 1                       TL=12.
Passengers=4. Low=20. Cargo=15.5. Fuel=1296. EP=216. Agility=1. Marines=18.
"""

SQUADRON = """\
Here is what I took to the club last week. The boats did most of the work.

Three Anvil class monitors:
BM-Anvil          BM-K9026F3-F41106-340C3-0      MCr9,104.375       14,000 tons
Batteries Bearing    B   2 44 1W                   Crew=210
    Batteries        B   2 44 1W                   TL=C
Passengers=0. Low=105. Cargo=2.25. Fuel=840. EP=840. Agility=0. Marines=14.
Note: L-hyd drop tanks add 7,000 tons of fuel (BM-L9014F3). She carries
one Gnat class boat.

Twenty-four Gnat class;
FF-Gnat           FF-0106A21-000000-00002-0      MCr27.5            30 tons
Batteries Bearing  1                               Crew=1
    Batteries      1                               TL=C
Passengers=0. Low=0. Cargo=0. Fuel=3. EP=3. Agility=6. Marines=0.

Comments are welcome, though TL 15 fleets need not apply.
"""


def _decimal_commas(text):
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "," if mark[0] == "." else ".", text)


def _each_line(form):
    return lambda text: "".join(form.format(line) for line in text.splitlines())


# These suit any format.
SAVED = {
    "notepad": lambda text: _each_line("{}\r\n")(text).encode("utf-8-sig"),
    "notepad, as Unicode": lambda text: _each_line("{}\r\n")(text).encode("utf-16"),
    "an old Mac": lambda text: _each_line("{}\r")(text).encode(),
    "double spaced": lambda text: _each_line("{}  \n\n")(text).encode(),
    "code tags": lambda text: f"Thoughts?\n[CODE]{text}[/CODE]\nThanks, all.".encode(),
    "quoted in a reply": lambda text: _each_line("> {}\n")(text).encode(),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text).encode("cp1252"),
}
# These suit USP text.
POSTED = {
    "collapsed spaces": lambda text: re.sub(r" +", " ", text).encode(),
    "tabs": lambda text: re.sub(r"  +", "\t", text).encode(),
    "hard spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "a web page's source": lambda text: _each_line("{}<br>\n")(text.replace("  ", "&nbsp; ")).encode(),
    "dashes from Word": lambda text: text.replace("-", "–").replace("  ", " \u00a0").encode("cp1252"),
    "non-breaking hyphens": lambda text: text.replace("-", "\u2011").encode(),
    "markdown": lambda text: f"```\n{text}```".encode(),
    "bold": lambda text: _each_line("[b]{}[/b]\n")(text).encode(),
    "decimal commas": lambda text: _decimal_commas(text).encode(),
    "spaces in thousands": lambda text: re.sub(r"(?<=\d),(?=\d{3})", " ", re.sub(r" +", " ", text)).encode(),
}


def ships(text):
    return read_file(text if isinstance(text, bytes) else text.encode()).ships


def one(text):
    (ship,) = ships(text)
    return report(ship)


def batteries(ship):
    return {each.weapon.value: (each.factor, each.count) for each in ship.batteries}
