"""Random values of a msgspec type, which name things that a game really has."""

from msgspec import inspect

from tests.fuzz.mangling import NUMBERS, NUMERALS, OTHERS, WORDS, places


class Inventor:
    def __init__(self, chance, state):
        self.chance = chance
        view = state["view"]
        found = list(places({"view": view, "choices": state["choices"]}))
        ids = [at[key] for at, key in found if key in ("id", "name", "side", "seat") and isinstance(at[key], str)]
        keys = [key for each in view.values() if isinstance(each, dict) for key in each]
        self.names = sorted({*ids, *keys, *(seat["name"] for seat in state["seats"])})
        self.pairs = [at[key] for at, key in found if isinstance(at[key], list) and _is_pair(at[key])] or [[0, 0]]

    def of(self, kind):
        return self._value(inspect.type_info(kind), 0)

    def _value(self, kind, depth):
        chance, wild = self.chance, self.chance.random() < 0.1

        def inner(part):
            return self._value(part, depth + 1)

        some = range(chance.choice((0, 1, 1, 1, 2)) if depth < 8 else 0)
        match kind:
            case inspect.Metadata():
                return self._value(kind.type, depth)
            case inspect.UnionType():
                return self._value(chance.choice(kind.types), depth)
            case inspect.StructType(array_like=True) | inspect.NamedTupleType():
                if len(kind.fields) == 2 and not wild:
                    return chance.choice(self.pairs)
                return [inner(field.type) for field in kind.fields]
            case inspect.StructType():
                given = [field for field in kind.fields if field.required or chance.random() < 1.5 / len(kind.fields)]
                tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
                return tag | {field.encode_name: inner(field.type) for field in given}
            case inspect.DictType():
                return {inner(kind.key_type): inner(kind.value_type) for _ in some}
            case inspect.CollectionType():
                return [inner(kind.item_type) for _ in some]
            case inspect.TupleType():
                return [inner(item) for item in kind.item_types]
            case inspect.EnumType():
                return chance.choice(list(kind.cls)).value
            case inspect.LiteralType():
                return chance.choice(kind.values)
            case inspect.IntType() | inspect.FloatType():
                bounds = [bound for bound in (kind.ge, kind.le) if bound is not None]
                return chance.choice(NUMBERS if wild else [0, 1, 2, 3, 6, *bounds])
            case inspect.DecimalType():
                return chance.choice(NUMERALS if chance.random() < 0.5 else "0125")
            case inspect.StrType():
                return chance.choice(WORDS if wild else self.names)
            case inspect.BoolType():
                return chance.random() < 0.5
            case inspect.NoneType():
                return None
        return chance.choice(OTHERS)


def _is_pair(items):
    return len(items) == 2 and all(type(item) is int for item in items)
