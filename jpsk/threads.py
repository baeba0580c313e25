"""Sharing a model between threads."""

import threading
from collections.abc import Callable
from typing import Any, cast


class PerThread(threading.local):
    """A model's compiled form, which holds scratch space, so each thread makes its own."""

    value: Any = None

    def get[Compiled](self, make: Callable[[], Compiled]) -> Compiled:
        if self.value is None:
            self.value = make()
        return cast(Compiled, self.value)

    def __reduce__(self) -> tuple[Any, ...]:
        return PerThread, ()
