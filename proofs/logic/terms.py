"""First-order formulas: the compiler's terms over the integers, with unknown functions and
quantifiers. The rest of proofs/ imports both from here."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from ..compiler.terms import (
    BOOL,
    DIVISIONS,
    FALSE,  # noqa: F401
    INT,
    MEANING,
    TRUE,  # noqa: F401
    Operand,
    Term,
    all_of,
    any_of,
    eq,
    ite,
    lift,
    make,
    operate,
    subterms,
)

# The value of a division that is to count as nonlinear although its divisor is a constant.
GENERAL = "general"
CONNECTIVES: dict[str, Callable[..., Term]] = {
    "not": Term.__invert__,
    "and": all_of,
    "or": any_of,
    "ite": ite,
}
_SORTS = {"Int": INT, "Bool": BOOL}
_placeholders = count()


def var(name: str, sort: str = "Int") -> Term:
    """A user's name may have any letters, and SMT-LIB's are ASCII."""
    spelt = name.encode("ascii", "backslashreplace").decode().replace("\\", "$")
    return make("var", _SORTS[sort], value=spelt)


def call(name: str, sort: str, *args: Term) -> Term:
    """An application of a function about which nothing is known."""
    return make("call", _SORTS[sort], *args, value=name)


def node(op: str, *args: Term) -> Term:
    """A condition built just so, with nothing folded."""
    return make(op, BOOL, *args)


def same(a: Sequence[Operand], b: Sequence[Operand]) -> Term:
    return all_of(*(eq(x, y) for x, y in zip(a, b, strict=True)))


def implies(premise: Term, conclusion: Term) -> Term:
    return ~premise | conclusion


def placeholders(number: int) -> list[Term]:
    """Variables that occur nowhere else."""
    return [var(f"?{next(_placeholders)}") for _ in range(number)]


def for_all_values(variables: Sequence[Term], body: Term) -> Term:
    """The result's arguments are its bound variables, then its body."""
    # Named by nesting depth: the text is reproducible, and no inner quantifier captures them.
    depth = 1 + max((it.value for it in subterms(body) if it.op == "forall"), default=0)
    bound = [make("bound", INT, value=f"x{depth}_{place}") for place in range(len(variables))]
    closed = substitute(body, dict(zip(variables, bound, strict=True)))
    is_closed = closed.op == "const" or not bound
    return closed if is_closed else make("forall", BOOL, *bound, closed, value=depth)


def forall(arity: int, body: Callable[..., Term]) -> Term:
    return for_all_values(variables := placeholders(arity), body(*variables))


def exists(arity: int, body: Callable[..., Term]) -> Term:
    return ~forall(arity, lambda *bound: ~body(*bound))


def nonlinear(term: Term) -> bool:
    if term.op == "*":
        return all(arg.op != "const" for arg in term.args)
    return term.op in DIVISIONS and (term.args[1].op != "const" or term.value == GENERAL)


def rewrite(
    root: Term,
    rule: Callable[[Term, tuple[Term, ...]], Term | None],
    stop: Callable[[Term], bool] | None = None,
) -> Term:
    """Replace each subterm by `rule(subterm, its new arguments)`, unless that is None.

    Nothing is folded, so Lean sees the result as the same term with names unfolded.
    """
    done: dict[Term, Term] = {}
    for term in subterms(root, stop=stop):
        args = tuple(map(done.get, term.args, term.args))
        if (replacement := rule(term, args)) is not None:
            done[term] = replacement
        elif args == term.args:
            done[term] = term
        elif term.op in DIVISIONS and nonlinear(term):
            done[term] = make(term.op, INT, *args, value=GENERAL if args[1].op == "const" else None)
        else:
            done[term] = make(term.op, term.type, *args, value=term.value)
    return done[root]


def put(root: Term, replacements: Mapping[Term, Operand]) -> Term:
    """With nothing folded."""

    def replaced(term: Term, _: object) -> Term | None:
        return lift(replacements[term]) if term in replacements else None

    return rewrite(root, replaced, replacements.__contains__)


def substitute(root: Term, replacements: Mapping[Term, Operand]) -> Term:
    """With constants folded."""

    def folded(term: Term, args: tuple[Term, ...]) -> Term | None:
        if term in replacements or args == term.args:
            return lift(replacements.get(term, term))
        if term.op in MEANING:
            return operate(term.op, *args)
        return CONNECTIVES[term.op](*args) if term.op in CONNECTIVES else None

    return rewrite(root, folded)
