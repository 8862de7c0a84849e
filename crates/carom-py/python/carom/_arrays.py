"""The types that hold NumPy arrays. The others are generated from Rust, into `_types.py`."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Numbers = Sequence[float] | NDArray[Any]
"""A list of numbers in a scene. A tuple or an array may stand for it."""

Table = dict[str, NDArray[Any]]
"""Columns of one length, as `pandas.DataFrame` takes them."""
