"""Things of one kind that a player may see: their own, the stock ones and any shared with them by link."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec
from django.db import transaction
from msgspec import Struct

from shipyard.models.owned import Shareable
from tabletop.models import Player

T = TypeVar("T", bound=Struct)
E = TypeVar("E", bound="Shelved")


class Shelved(Struct, frozen=True, kw_only=True):
    """How a thing stands to its reader. A subclass adds the thing."""

    id: str
    stock: bool = False
    mine: bool = False
    shared: bool = False
    version: int = 1


def _document(thing: Struct) -> str:
    return msgspec.json.encode(thing).decode()


class Shelf(Generic[T, E]):
    def __init__(
        self, model: type[Shareable], kind: type[T], stock: Callable[[], Mapping[str, T]], entry: Callable[..., E]
    ) -> None:
        """`entry` takes the thing, and then the fields of `Shelved` by name."""
        self._model, self._stock, self._entry = model, stock, entry
        self._decode = msgspec.json.Decoder(kind).decode

    def _opened(self, player: Player | None, row: Shareable) -> E:
        thing, mine = self._decode(row.document), row.belongs_to(player)
        return self._entry(thing, id=row.id, mine=mine, shared=row.shared, version=row.version)

    def _writable(self, player: Player | None, id: str) -> Shareable:
        return self._model.writable(player, id, stock=id in self._stock())

    def stock(self) -> list[E]:
        return [self._entry(thing, id=id, stock=True) for id, thing in self._stock().items()]

    def own(self, player: Player | None) -> list[E]:
        """The latest first."""
        return [self._opened(player, row) for row in self._model.owned_by(player)]

    def find(self, player: Player | None, id: str) -> E:
        if thing := self._stock().get(id):
            return self._entry(thing, id=id, stock=True)
        return self._opened(player, self._model.readable(player, id))

    def find_all(self, player: Player | None, ids: Iterable[str]) -> dict[str, E]:
        """Those of them that the player can see, in one query."""
        wanted, stock = set(ids), self._stock().keys()
        rows = self._model._default_manager.in_bulk([id for id in wanted - stock if id.isalnum()])
        stored = {id: self._opened(player, row) for id, row in rows.items() if row.open_to(player)}
        return {id: self.find(player, id) for id in wanted & stock} | stored

    def add_all(self, player: Player, things: Sequence[T]) -> list[E]:
        rows = self._model._default_manager.bulk_create(
            self._model(owner=player, document=_document(thing)) for thing in things
        )
        return [self._entry(thing, id=row.id, mine=True) for row, thing in zip(rows, things, strict=True)]

    def add(self, player: Player, thing: T) -> E:
        return self.add_all(player, [thing])[0]

    def keep(self, player: Player, things: Sequence[T], gist: Callable[[T], T] = lambda thing: thing) -> list[E]:
        """An entry for each. One whose gist the player has is not kept twice, so importing again changes nothing."""
        gists = list(map(gist, things))
        with transaction.atomic():
            rows = {gist(self._decode(row.document)): row for row in self._model.owned_by(player)}
            new = {each: thing for each, thing in zip(gists, things, strict=True) if each not in rows}
            added = dict(zip(new, self.add_all(player, list(new.values())), strict=True))
        return [added.get(each) or self._opened(player, rows[each]) for each in gists]

    def change(self, player: Player | None, id: str, thing: T, version: int | None = None) -> E:
        row = self._writable(player, id)
        row.rewrite(_document(thing), version)
        return self._opened(player, row)

    def share(self, player: Player | None, id: str, *, shared: bool) -> E:
        row = self._writable(player, id)
        row.share(shared)
        return self._opened(player, row)

    def delete(self, player: Player | None, id: str) -> None:
        self._writable(player, id).delete()
