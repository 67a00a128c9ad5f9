"""A few kernel functions that know no game. Run as a module, it prints their object code."""

import sys
from typing import Annotated, NamedTuple

from tilebalance.kernels.native.records import BYTE, FULL, VECTOR, Array, Given, Record, Used


class Sizes(NamedTuple):
    lanes: int = 8
    rows: int = 2


class Notes(Record, copied=False):
    note: int


class Toy(Notes):
    count: int
    known: int
    items: Annotated[Array, BYTE, "rows", Used(3, "count")]
    words: Annotated[Array, FULL, 3]
    sets: Annotated[Array, VECTOR, 2]


class Shelf(Record):
    """Its arrays' lengths are given when it is made."""

    filled: int
    letters: Annotated[Array, BYTE, Used(Given("letters"), "filled")]
    pairs: Annotated[Array, FULL, Given("pairs"), 2]


if __name__ == "__main__":
    from tilebalance.kernels.native.bits import (
        bytes_above,
        high_product,
        highest_bit,
        nth_bit,
        popcount,
        spreader,
        union,
    )
    from tilebalance.kernels.native.compiling import helper, object_code
    from tilebalance.kernels.native.loops import at_most_once, bits, each, once, upto
    from tilebalance.kernels.native.record_types import RecordType, copy_fields

    spread, NEVER = spreader(Sizes().lanes), False

    @helper
    def word(toy: Toy, index: int) -> int:
        if NEVER:
            return toy.no_such_field
        return toy.words[index] + toy.known

    @helper
    def copy(toy: Toy, other: Toy) -> None:
        copy_fields(toy, other)

    @helper
    def mix(toy: Toy, number: int) -> int:
        toy.count = 0
        for bit in bits(number):
            toy.count += bit
        for index in upto(3):
            toy.words[index] = nth_bit(number, index + 1)
        toy.sets[1] = ~toy.sets[0] & spread(number)
        return union(toy.sets[1]) + popcount(high_product(-1, 256))

    @helper
    def rounds(count: int) -> int:
        """A digit for each kind of loop."""
        total = 0
        for _ in upto(count):
            total += 1000
        for _ in each(count):
            total += 100
        for _ in at_most_once(count):
            total += 10
        for _ in once(count):
            total += 1
        return total

    @helper
    def last_byte_above(word: int, limit: int) -> int:
        return highest_bit(bytes_above(word, limit))

    @helper
    def copy_and_read(shelf: Shelf, other: Shelf, index: int) -> int:
        copy_fields(shelf, other)
        return other.pairs[index, 1]

    entries = word, copy, copy_and_read, mix, rounds, last_byte_above
    code = object_code(entries, lambda record: RecordType(record, Sizes(), {"Toy.known": 100}))
    sys.stdout.buffer.write(code)
