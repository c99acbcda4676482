"""Join the pieces of a Lean file."""

from collections.abc import Iterable, Sequence

from ..compiler.lean import wrapped

_CLASSICALLY = "noncomputable section\nattribute [local instance 2000] Classical.propDecidable\n"


def enclosed(namespace: str | None, blocks: Iterable[str]) -> str:
    ends = (f"namespace {namespace}\n", f"end {namespace}\n") if namespace else ()
    return "\n".join((*ends[:1], *blocks, *ends[1:]))


def classically(blocks: Iterable[str]) -> str:
    """Every `if` gets the same instance, however its condition is spelled."""
    return "\n".join((_CLASSICALLY, *blocks, "end\n"))


def conjunction(claims: Sequence[str], proofs: Iterable[str]) -> tuple[str, str]:
    """`Statement`, which says that all the claims hold, and its `proof`."""
    together = ", ".join(proofs)
    return (
        wrapped(f"def Statement : Prop :=\n  {' ∧ '.join(claims)}\n"),
        f"theorem proof : Statement :=\n  {f'⟨{together}⟩' if claims[1:] else together}\n",
    )
