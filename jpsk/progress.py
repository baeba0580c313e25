"""Progress bars, shown on a terminal and only there."""

from collections.abc import Iterable
from typing import Any


def progress(items: Iterable[Any] | None, description: str, **options: Any) -> Any:
    """A tqdm bar on standard error that appears once the work has taken a second."""
    from tqdm import tqdm  # 30 ms that short commands should not pay

    return tqdm(items, desc=description, disable=None, leave=False, delay=1, **options)
