"""Run a kernel's own source as plain Python, with the arithmetic that numba would give it.

Numba widens a small integer to 64 bits before it computes, where NumPy keeps it small and lets it
overflow. So the kernel is given arrays, and an `np`, whose small integers come out as Python's.
Reads of those arrays are also counted, which is how a search that is too long gets stopped.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from threading import Lock
from types import FunctionType
from typing import Any

import numpy as np

from knightweb.solvers.budget import NotCompiled

SMALL_INTEGERS = (np.int8, np.int16, np.int32, np.uint8, np.uint16, np.uint32)
WIDER: dict[type, type] = {np.bool_: bool, np.float32: float} | dict.fromkeys(SMALL_INTEGERS, int)


@dataclass
class ReadLimit:
    reads: int


_allowance: ContextVar[ReadLimit] = ContextVar("allowance")
_namespaces: dict[str, dict[str, Any]] = {}
_making_twins = Lock()


class _WideArray(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        allowance = _allowance.get()
        allowance.reads -= 1
        if allowance.reads < 0:
            raise NotCompiled
        value = super().__getitem__(index)
        wider = WIDER.get(type(value))
        return wider(value) if wider else value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return _widened(array[()] if return_scalar else array)


class _WideCast:
    """Stands for a type such as np.int8, both as a dtype and as a cast."""

    def __init__(self, kind: type) -> None:
        self.dtype = np.dtype(kind)

    def __call__(self, value: Any) -> Any:
        return _widened(np.asarray(value).astype(self.dtype)[()])


class _WideNumPy:
    def __getattr__(self, name: str) -> Any:
        return _wide_member(name)


@cache
def _wide_member(name: str) -> Any:
    member = getattr(np, name)
    if isinstance(member, type) and issubclass(member, np.integer):
        return _WideCast(member)
    if callable(member) and not isinstance(member, type):
        return lambda *arguments, **named: _widened(member(*arguments, **named))
    return member


def _each(convert: Callable[[Any], Any], values: tuple[Any, ...]) -> tuple[Any, ...]:
    """A tuple of the same kind, so that a named tuple keeps its names."""
    return tuple.__new__(type(values), map(convert, values))


def _widened(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.view(_WideArray)
    if isinstance(value, tuple):
        return _each(_widened, value)
    wider = WIDER.get(type(value))
    return wider(value) if wider else value


def _ordinary(value: Any) -> Any:
    """A result as a compiled kernel returns it."""
    if isinstance(value, np.ndarray):
        return value.view(np.ndarray)
    if isinstance(value, tuple):
        return _each(_ordinary, value)
    if isinstance(value, list):
        return [_ordinary(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _twin(source: Any) -> FunctionType:
    """The same code, seeing its module's arrays widened and other kernels as their twins."""
    if source.__module__ not in _namespaces:
        namespace = _namespaces[source.__module__] = {}
        for name, value in list(source.__globals__.items()):
            if value is np:
                namespace[name] = _WideNumPy()
            elif isinstance(getattr(value, "kernel_source", None), FunctionType):
                namespace[name] = _twin(value.kernel_source)
            else:
                namespace[name] = _widened(value) if isinstance(value, np.ndarray) else value
    namespace = _namespaces[source.__module__]
    return FunctionType(source.__code__, namespace, None, source.__defaults__, source.__closure__)


def run_uncompiled(
    source: Callable[..., Any], arguments: tuple[Any, ...], allowance: ReadLimit
) -> Any:
    """Raises NotCompiled if the allowance runs out, or the kernel does what only numba can."""
    with _making_twins:
        twin = _twin(source)
    token = _allowance.set(allowance)
    try:
        with np.errstate(all="ignore"):
            return _ordinary(twin(*_widened(arguments)))
    except NotCompiled:
        raise
    except Exception as error:
        raise NotCompiled from error
    finally:
        _allowance.reset(token)
