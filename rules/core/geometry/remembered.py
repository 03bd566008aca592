"""Remembers a method's latest answers, in one bounded memory for all the walls of all scenes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import ref

Method = TypeVar("Method", bound=Callable[..., Any])
_ANSWERS = 16384


def remembered(method: Method) -> Method:
    """Caches a method that is called by position. Unlike `lru_cache`, it lets `self` be freed."""

    @lru_cache(maxsize=_ANSWERS)
    def answer(owner: ref[Any], *arguments: Hashable) -> Any:
        return method(owner(), *arguments)

    @wraps(method)
    def ask(self: Any, *arguments: Hashable) -> Any:
        return answer(ref(self), *arguments)

    return cast(Method, ask)
