"""Undo the tracer's repetition. It copies the rest of a function into both arms of each branch,
which z3 shares and Lean would go through once per copy."""

from ..logic.terms import Term, all_of, any_of, ite, substitute, subterms


def factored(root: Term) -> Term:
    """An equivalent term, in which what two arms have in common is written once."""
    done: dict[Term, Term] = {}
    for term in subterms(root):
        if term.op == "ite" and term.sort == "Bool":
            done[term] = _branch(*(done[arg] for arg in term.args))
        else:
            done[term] = substitute(term, {arg: done[arg] for arg in term.args})
    return done[root]


def _branch(condition: Term, then: Term, otherwise: Term) -> Term:
    if then is otherwise:
        return then
    if otherwise is condition:
        return all_of(condition, *_parts("and", then))
    for op, join in (("or", any_of), ("and", all_of)):
        arms = _parts(op, then), _parts(op, otherwise)
        if shared := [part for part in arms[0] if part in arms[1]]:
            own = (join(*(part for part in arm if part not in shared)) for arm in arms)
            return join(_branch(condition, *own), *shared)
    if then.op == otherwise.op == "ite" and then.args[0] is otherwise.args[0]:
        pairs = zip(then.args[1:], otherwise.args[1:], strict=True)
        return ite(then.args[0], *(_branch(condition, *pair) for pair in pairs))
    return ite(condition, then, otherwise)


def _parts(op: str, term: Term) -> list[Term]:
    return [part for arg in term.args for part in _parts(op, arg)] if term.op == op else [term]
