from collections import Counter
from hashlib import shake_256

from tabletop.rules.dice import Dice, throw

KEY = bytes(range(32))


def test_anyone_with_the_key_can_work_out_a_roll_from_its_stream():
    roll = Dice(KEY, "1/fire").roll(30, "hawk", "attack")
    fair = [byte for byte in shake_256(KEY + roll.stream.encode()).digest(100) if byte < 252]
    assert roll.dice == tuple(byte % 6 + 1 for byte in fair[:30])
    assert roll.total == sum(roll.dice)


def test_the_faces_are_equally_likely():
    faces = Counter(face for n in range(20_000) for face in throw(KEY, str(n), 3))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    chi_squared = sum((count - 10_000) ** 2 / 10_000 for count in faces.values())
    assert chi_squared < 20.5, "fair dice pass this 999 times in 1,000"


def test_nobodys_rolls_shift_anothers():
    quiet, busy = Dice(KEY, "1/fire"), Dice(KEY, "1/fire")
    for _ in range(3):
        busy.roll(3, "kite", "attack")
        busy.roll(3, "hawk", "dodge")
        assert busy.roll(3, "hawk", "attack") == quiet.roll(3, "hawk", "attack")


def test_each_key_phase_and_roll_has_dice_of_its_own():
    dice = Dice(KEY, "1/fire")
    rolls = [
        each.roll(20, "hawk", "attack").dice for each in (dice, dice, Dice(KEY, "2/fire"), Dice(b"other", "1/fire"))
    ]
    assert len(set(rolls)) == 4


def test_a_token_depends_on_the_key_and_its_subject_alone():
    dice = Dice(KEY, "start")
    first = dice.token("hawk")
    assert first != dice.token("kite")
    assert first == dice.token("hawk") != Dice(b"other", "start").token("hawk")
