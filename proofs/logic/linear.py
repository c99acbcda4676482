"""A z3 solver for many small linear questions, which guides searches and proves nothing.

Whatever is not linear arithmetic is an opaque unknown to it. It calls z3's C interface, since
the Python wrappers would take longer than the solving.
"""

from collections.abc import Callable, Sequence
from typing import Any

import z3

from .evaluation import Values
from .solver import Query
from .terms import Term, nonlinear, subterms

_OF_A_LIST = {
    "+": z3.Z3_mk_add,
    "-": z3.Z3_mk_sub,
    "*": z3.Z3_mk_mul,
    "and": z3.Z3_mk_and,
    "or": z3.Z3_mk_or,
}
_OF_ARGUMENTS = {
    "//": z3.Z3_mk_div,
    "%": z3.Z3_mk_mod,
    "<": z3.Z3_mk_lt,
    "<=": z3.Z3_mk_le,
    "=": z3.Z3_mk_eq,
    "not": z3.Z3_mk_not,
    "ite": z3.Z3_mk_ite,
}


def beyond_linear(term: Term) -> bool:
    return term.op in ("var", "call", "forall") or nonlinear(term)


class Linear:
    def __init__(
        self,
        opaque: Callable[[Term], bool] = beyond_linear,
        seed: int = 0,
        resources: int | None = None,
    ) -> None:
        self._opaque = opaque
        self._query = Query("", seed, resources)
        context = self._query.context
        self._context, self._solver = context.ref(), self._query.solver.solver
        self._sorts = {"Int": z3.IntSort(context), "Bool": z3.BoolSort(context)}
        self._made: dict[Term, Any] = {}
        self._switches: dict[Term, Any] = {}
        self.value = Values(opaque, self._in_the_model)
        self._model: Any = None

    def add(self, formula: Term) -> None:
        z3.Z3_solver_assert(self._context, self._solver, self._make(formula))

    def conflict(self, assumed: Sequence[Term]) -> list[Term] | None:
        """Some of the assumptions that cannot hold together. With None, `value` reads a model."""
        switches = list(map(self._switch, assumed))
        arguments = self._context, self._solver, len(switches), (z3.Ast * len(switches))(*switches)
        if self._query.decide(lambda: z3.Z3_solver_check_assumptions(*arguments)):
            self._model = self._query.solver.model()
            self.value.known.clear()
            return None
        found = self._query.solver.unsat_core()
        core = {
            z3.Z3_ast_vector_get(self._context, found.vector, at).value for at in range(len(found))
        }
        return [it for it, switch in zip(assumed, switches, strict=True) if switch.value in core]

    def _in_the_model(self, term: Term) -> int:
        if self._model is None:
            return 0
        found = (z3.Ast * 1)()
        z3.Z3_model_eval(self._context, self._model.model, self._make(term), True, found)
        if term.sort == "Bool":
            return bool(z3.Z3_get_bool_value(self._context, found[0]) == z3.Z3_L_TRUE)
        return int(z3.Z3_get_numeral_string(self._context, found[0]))

    def _switch(self, formula: Term) -> Any:
        if formula not in self._switches:
            made, switch = self._make(formula), self._fresh("Bool")
            self._switches[formula] = switch
            implied = self._kept(z3.Z3_mk_implies(self._context, switch, made))
            z3.Z3_solver_assert(self._context, self._solver, implied)
        return self._switches[formula]

    def _make(self, root: Term) -> Any:
        for term in subterms(root, stop=lambda it: it in self._made or self._opaque(it)):
            if term not in self._made:
                self._made[term] = (
                    self._fresh(term.sort) if self._opaque(term) else self._node(term)
                )
        return self._made[root]

    def _node(self, term: Term) -> Any:
        context, args = self._context, [self._made[arg] for arg in term.args]
        if term.op in _OF_A_LIST:
            return self._kept(_OF_A_LIST[term.op](context, len(args), (z3.Ast * len(args))(*args)))
        if term.op in _OF_ARGUMENTS:
            return self._kept(_OF_ARGUMENTS[term.op](context, *args))
        if term.sort == "Bool":
            return self._kept((z3.Z3_mk_true if term.value else z3.Z3_mk_false)(context))
        return self._kept(z3.Z3_mk_numeral(context, str(term.value), self._sorts["Int"].ast))

    def _fresh(self, sort: str) -> Any:
        return self._kept(z3.Z3_mk_fresh_const(self._context, "u", self._sorts[sort].ast))

    def _kept(self, made: Any) -> Any:
        """It lives as long as the context does."""
        z3.Z3_inc_ref(self._context, made)
        return made
