"""How kernels are compiled: cached on disk, and run without the GIL."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import lower_builtin, type_callable

from .bits import bit_count, lowest_bit

Function = TypeVar("Function", bound=Callable[..., Any])

# numba makes a float of a word and a plain integer, so words have constants of their own.
ZERO, ONE = np.uint64(0), np.uint64(1)
# It compiles a function again for each constant passed to it, unless the constant is cast.
INT: Any = types.int64

_NO_WRAPPERS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function, **options: Any) -> Function:
    return cast(Function, njit(error_model="numpy", **options)(function))


class _MendedCache(FunctionCache):
    """A damaged file counts as missing, so the kernel is compiled again."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:
            self.flush()  # type: ignore[no-untyped-call]
            return None


class _LinkedOnly(JITCodeLibrary):
    """numba would optimise a helper and make its machine code, and then again in every caller."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # type: ignore[no-untyped-call]
        # Callers now link to a copy. With this linkage, the original yields no machine code.
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_final_module()  # type: ignore[no-untyped-call]


class _HelperCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _LinkedOnly(codegen, func.__qualname__)  # type: ignore[no-untyped-call]
        return super().compile_extra(func)  # type: ignore[no-untyped-call]


def kernel(function: Function, **options: Any) -> Function:
    """An entry point."""
    # numba notices edits to the function's own file only, but names its cache after this.
    function.__qualname__ += f"_{_source_digest(Path(function.__code__.co_filename).parent)}"
    dispatcher: Any = compiled(function, nogil=True, **options)
    dispatcher._cache = _MendedCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


def lean_kernel(function: Function) -> Function:
    """An entry point whose callers allocate every array, so that it need count no references."""
    return kernel(function, _nrt=False, no_cfunc_wrapper=True)


def helper(function: Function, **options: Any) -> Function:
    """For what only kernels call. It allocates nothing, so it need count no references."""
    return compiled(function, pipeline_class=_HelperCompiler, **_NO_WRAPPERS, **options)


def piece(function: Function) -> Function:
    """A part of a kernel, inlined where it is used."""
    return helper(function, forceinline=True)


def spliced(function: Function) -> Function:
    """Copied into its caller before compiling. Apart, it would compile all that it calls again."""
    return helper(function, inline="always")


@helper
def mix(value: np.uint64) -> np.uint64:
    """Scramble a word, one to one."""
    value = (value + np.uint64(0x632BE59BD9B4E019)) * np.uint64(0x9E3779B97F4A7C15)
    value ^= value >> np.uint64(32)
    return value * np.uint64(0xD6E8FEB86659FD93)


@cache
def _source_digest(feature: Path) -> str:
    """A kernel is built from its own folder, and those above it as far as this one."""
    ground = Path(__file__).parent
    folders = {feature, ground, *(each for each in feature.parents if each.is_relative_to(ground))}
    sources = sorted(source for folder in folders for source in folder.glob("*.py"))
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


def _as_instruction(function: Callable[..., int], instruction: Callable[[Any, Any], Any]) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(instruction(builder, args[0]), context.get_value_type(types.int64))

    type_callable(function)(lambda context: lambda bits: types.int64)
    lower_builtin(function, types.Integer)(emit)


_as_instruction(bit_count, lambda builder, word: builder.ctpop(word))
_as_instruction(lowest_bit, lambda builder, word: builder.cttz(word, cgutils.false_bit))
