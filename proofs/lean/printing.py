"""Terms as Lean expressions: integers as `Int`, conditions as `Prop`."""

from collections.abc import Mapping

from ..logic.terms import Term, subterms

_INFIX = {"+": "+", "-": "-", "*": "*", "<": "<", "<=": "≤", "=": "=", "and": "∧", "or": "∨"}


def expression(root: Term, names: Mapping[Term, str], functions: Mapping[str, str]) -> str:
    """`names` spells the variables, and `functions` the unknown functions, which take moves."""
    text: dict[Term, str] = {}
    for term in subterms(root):
        args = [text[arg] for arg in term.args]
        if term.op == "var":
            text[term] = names[term]
        elif term.op == "call":
            moves = (f"⟨{', '.join(args[at : at + 3])}⟩" for at in range(0, len(args), 3))
            text[term] = f"({functions[term.value]} {' '.join(moves)})"
        else:
            text[term] = _built_in(term, args)
    return text[root]


def _built_in(term: Term, args: list[str]) -> str:
    if term.op == "const":
        return str(term.value) if term.sort == "Bool" else f"({term.value} : Int)"
    if term.op == "bound":
        return str(term.value)
    if term.op == "forall":
        return f"(∀ {' '.join(args[:-1])} : Int, {args[-1]})"
    if term.op == "not":
        return f"(¬ {args[0]})"
    if term.op == "ite":
        return "(if {} then {} else {})".format(*args)
    if term.op == "//":
        divisor = term.args[1]
        positive = divisor.op == "const" and divisor.value > 0
        return ("({} / {})" if positive else "(floorDiv {} {})").format(*args)
    sign = "↔" if term.op == "=" and term.args[0].sort == "Bool" else _INFIX[term.op]
    return "(" + f" {sign} ".join(args) + ")"
