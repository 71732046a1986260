"""Nuclear dampers, meson screens and black globes."""

from decimal import Decimal

from shipyard.rules.design import Design, Part
from shipyard.rules.ledger import Advice, Entries, Line, Section, line, needs_tech, percent

# Tech level, tons and MCr for factors 1 to 9.
# fmt: off
SCREENS = {
    Part.MESON_SCREEN: (
        (12, 90, 80), (13, 30, 50), (13, 45, 55), (14, 16, 40), (14, 20, 45), (14, 24, 50),
        (15, 20, 40), (15, 30, 50), (15, 40, 60),
    ),
    Part.NUCLEAR_DAMPER: (
        (12, 50, 50), (13, 15, 40), (13, 20, 45), (14, 8, 30), (14, 10, 35), (14, 12, 38),
        (15, 10, 30), (15, 15, 40), (15, 20, 50),
    ),
    # Globes above factor 4 are not for sale, and so have no price.
    Part.BLACK_GLOBE: (
        (15, 10, 400), (15, 15, 600), (15, 20, 800), (15, 25, 1000), (16, 20, 0), (16, 30, 0),
        (16, 35, 0), (17, 20, 0), (18, 20, 0),
    ),
}
# fmt: on
CAPACITOR_PRICE = 4


def screen_energy(part: Part, factor: int, tons: int) -> Decimal:
    if part is Part.MESON_SCREEN:
        return percent(Decimal("0.2") * factor, tons)
    return Decimal(10 * factor if part is Part.NUCLEAR_DAMPER else 0)


def screen(design: Design, part: Part, factor: int) -> Line:
    _, tons, price = SCREENS[part][factor - 1]
    name = f"{part.replace('_', ' ').capitalize()} {factor}"
    return line(Section.SCREENS, name, tons, price, screen_energy(part, factor, design.tons))


def screen_tech(part: Part, factor: int) -> int:
    return SCREENS[part][factor - 1][0]


def screen_count(design: Design) -> int:
    return sum(getattr(design, part) > 0 for part in SCREENS)


def entries(design: Design) -> Entries:
    for part in SCREENS:
        if factor := getattr(design, part):
            yield (fitted := screen(design, part, factor))
            yield from needs_tech(design, part, fitted.name, screen_tech(part, factor))
    if design.black_globe:
        yield Advice("black_globe", "A black globe is an artefact, and needs the referee's leave.")
    if design.capacitors:
        yield line(Section.SCREENS, "Capacitors", design.capacitors, design.capacitors * CAPACITOR_PRICE)
