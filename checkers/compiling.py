"""How kernels are compiled: cached on disk, and run without the GIL."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_NO_WRAPPERS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function, **options: Any) -> Function:
    return cast(Function, njit(error_model="numpy", **options)(function))


def kernel(function: Function, **options: Any) -> Function:
    """An entry point."""
    # numba notices edits to the function's own file only, but names its cache after this.
    function.__qualname__ += f"_{_source_digest()}"
    return compiled(function, cache=True, nogil=True, **options)


def helper(function: Function, **options: Any) -> Function:
    """For what only kernels call. It allocates nothing, so it need count no references."""
    return compiled(function, **_NO_WRAPPERS, **options)


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
