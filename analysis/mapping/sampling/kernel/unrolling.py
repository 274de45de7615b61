"""Turn a plain Python function on small matrices into straight-line vector code.

The function runs once, at compile time, on stand-ins that write down each operation. Its loops
and index arithmetic vanish, and LLVM keeps the numbers in registers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numba import types
from numba.extending import intrinsic

from analysis.mapping.sampling.kernel.lanes import FUSE, call_llvm

SIZES = (1, 8)  # an intercept by itself, or with its slopes


@dataclass(frozen=True)
class Number:
    builder: Any
    value: Any

    def _with(self, instruction: str, other: "Number") -> "Number":
        emit = getattr(self.builder, instruction)
        return Number(self.builder, emit(self.value, other.value, flags=FUSE))

    def __add__(self, other: "Number") -> "Number":
        return self._with("fadd", other)

    def __sub__(self, other: "Number") -> "Number":
        return self._with("fsub", other)

    def __mul__(self, other: "Number") -> "Number":
        return self._with("fmul", other)

    def inverse_root(self) -> "Number":
        root = call_llvm(self.builder, "sqrt.v8f64", self.value.type, self.value)
        return Number(self.builder, self.builder.fdiv(self.value.type(1), root))


@dataclass(frozen=True)
class Numbers:
    builder: Any
    pointer: Any
    index_type: Any

    def _at(self, index: int) -> Any:
        return self.builder.gep(self.pointer, [self.index_type(index)])

    def __getitem__(self, index: int) -> Number:
        return Number(self.builder, self.builder.load(self._at(index), align=8))

    def __setitem__(self, index: int, number: Number) -> None:
        self.builder.store(number.value, self._at(index), align=8)

    def read(self, count: int) -> list[Number]:
        return [self[index] for index in range(count)]

    def write(self, numbers: list[Number]) -> None:
        for index, number in enumerate(numbers):
            self[index] = number


def unrolled(function: Callable[..., None]) -> Any:
    """Compiled code calls the result with one of `SIZES`, and vectors for the other arguments."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        size, pointers = values
        arguments = [
            Numbers(builder, builder.extract_value(pointers, place), size.type)
            for place in range(len(signature.args[1]))
        ]
        with builder.if_else(builder.icmp_signed("==", size, size.type(SIZES[0]))) as branches:
            for branch, known in zip(branches, SIZES, strict=True):
                with branch:
                    function(known, *arguments)

    def define(_: Any, size: Any, *pointers: Any) -> Any:
        return types.void(types.intp, types.StarArgTuple.from_types(pointers)), build

    return intrinsic(define)
