"""How the kernels are compiled."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# Callers allocate every array, so the kernels need no reference counting.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM's own terms. Its callers omit the first parameter."""
    return cast(Callable[..., Any], intrinsic(definition))


def piece(function: Function) -> Function:
    """A part of a kernel: inlined where it is used, and not callable from Python."""
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, njit(forceinline=True, **options)(function))


def kernel(function: Function) -> Function:
    """An entry point: cached on disk, and run without the GIL."""
    # numba notices edits to the function's own file only, but names its cache after this.
    sources = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
    function.__qualname__ += f"_{sha256(sources).hexdigest()[:12]}"
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))
