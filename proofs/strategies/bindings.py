"""Who binds and who reads each name of a file, so that no hook is lost in silence."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from ... import model
from ...model import strategy
from ..compiler.loader import ARGUMENTS, MAY_PLAY, RULE_HOOKS

_HOOKS = *ARGUMENTS, "coordinates", "may_play"
_SKIPPED_TESTS = (
    *("TYPE_CHECKING", "typing.TYPE_CHECKING"),
    *("__name__ == '__main__'", "'__main__' == __name__"),
)
_STARRED = {it.__name__: tuple(vars(it).keys() - {"may_play"}) for it in (model, strategy)}
_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_DATA = ast.Constant | ast.Tuple | ast.List | ast.Dict | ast.Set | ast.JoinedStr | ast.Compare

# A line, and what is wrong there.
Fault = tuple[int, str]
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def is_skipped(statement: ast.stmt) -> bool:
    """Whether this is a block that Python does not run when it imports the file."""
    return (
        isinstance(statement, ast.If)
        and not statement.orelse
        and ast.unparse(statement.test) in _SKIPPED_TESTS
    )


def near_hook(name: str) -> str | None:
    """The hook that this name may be a slip for."""
    near = [] if name in ARGUMENTS else get_close_matches(name.lower(), ARGUMENTS, cutoff=0.6)
    return min(near, key=lambda hook: hook[:4] not in name.lower(), default=None)


@dataclass(frozen=True)
class Binding:
    """`statement` is the innermost one that binds the name, and `top` the outermost."""

    name: str
    statement: ast.stmt
    top: ast.stmt

    @property
    def line(self) -> int:
        return self.statement.lineno

    @property
    def value(self) -> ast.AST | None:
        """The definition, or the expression assigned, where there is one."""
        if isinstance(self.statement, ast.Assign | ast.AnnAssign):
            return self.statement.value
        return self.statement if isinstance(self.statement, _FUNCTIONS) else None

    @property
    def is_import(self) -> bool:
        return isinstance(self.statement, ast.Import | ast.ImportFrom)


def bindings_in(top: ast.stmt) -> list[Binding]:
    """Every way in which a top-level statement binds or deletes a name of the file."""

    def walk(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[str | None, ast.stmt]]:
        statement = node if isinstance(node, ast.stmt) else statement
        inner: Iterable[ast.AST] = ast.iter_child_nodes(node)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name, statement
                inner = (part for part in inner if not isinstance(part, ast.stmt))
            case ast.Lambda():
                inner = [node.args]
            case ast.comprehension():
                inner = [node.iter, *node.ifs]
            case ast.AnnAssign(value=None):
                inner = []
            case ast.ImportFrom(module=module, names=[ast.alias(name="*")]):
                yield from ((name, statement) for name in _STARRED.get(module or "", ()))
                inner = []
            case ast.alias():
                yield node.asname or node.name.partition(".")[0], statement
            case ast.Name(ctx=ast.Store() | ast.Del()):
                yield node.id, statement
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
                yield node.name, statement
            case ast.MatchMapping():
                yield node.rest, statement
        for part in inner:
            yield from walk(part, statement)

    return [Binding(name, statement, top) for name, statement in walk(top, top) if name]


def reads(node: ast.AST | None) -> set[str]:
    """The names that the node takes from outside itself."""
    if node is None:
        return set()
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = set[str]().union(*map(reads, ast.iter_child_nodes(node)))
    if isinstance(node, _COMPREHENSIONS):
        targets = (name for part in node.generators for name in ast.walk(part.target))
        own = {name.id for name in targets if isinstance(name, ast.Name)}
        return found - own | reads(node.generators[0].iter)
    if isinstance(node, _FUNCTIONS | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [ast.Expr(node.body)]
        own = {each.name for statement in body for each in bindings_in(statement)}
        return found - own - _parameters(node) | reads(node.args)
    return found


def _parameters(function: Function) -> set[str]:
    return {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}


class Bindings:
    """Those of a file or of a class body: `live` on import, and `skipped`."""

    def __init__(self, body: Sequence[ast.stmt]) -> None:
        self.body = body
        every = [each for statement in body for each in bindings_in(statement)]
        self.live = [each for each in every if not is_skipped(each.top)]
        self.skipped = [each for each in every if is_skipped(each.top)]
        self._named: dict[str, list[Binding]] = {}
        for each in self.live:
            self._named.setdefault(each.name, []).append(each)

    def of(self, name: str) -> list[Binding]:
        return self._named.get(name, [])

    def unused(self) -> list[str]:
        """The names that nothing reads."""
        used = {*_HOOKS, "annotations"}.union(*map(reads, self.body))
        unread = (each for each in self.live if each.name not in used)
        return [each.name for each in unread if not isinstance(each.statement, ast.Import)]

    def function(self, name: str) -> Function | None:
        """The user's own function that the name ends up standing for."""
        return self._function(self.of(name)[-1]) if self.of(name) else None

    def uncalled(self) -> list[str]:
        """The functions that take `game` and are no hooks, and that nothing else names."""
        named = set(_HOOKS).union(*(reads(it) - {getattr(it, "name", None)} for it in self.body))
        functions = {name: self.function(name) for name in self._named if name not in named}
        # A decorator may hand the function to something that calls it.
        return [
            name
            for name, it in functions.items()
            if it and "game" in _parameters(it) and not getattr(it, "decorator_list", None)
        ]

    def code_of(self, names: Iterable[str]) -> list[ast.AST]:
        """The definitions of these names, and of all that they reach."""
        return [each.value for name in self.reach(names) for each in self.of(name) if each.value]

    def lost_hook(self) -> Fault | None:
        """A hook that a later binding replaces, or that stands where it is not run."""
        hooks = [*ARGUMENTS, *["may_play"] * self._says_who_may_play()]
        for hook in hooks:
            for earlier, later in pairwise(self.of(hook)):
                # The arms of an `if` or a `try` may each define it.
                is_choice = earlier.top is later.top and _in_other_arms(earlier, later)
                if self._function(earlier) and not (is_choice or self._builds_on(later, earlier)):
                    return later.line, _twice(earlier, later)
        for hidden in self.skipped:
            if hidden.name not in hooks or self._is_data(hidden):
                continue
            block = f"`if {ast.unparse(hidden.top.test)}:`"  # type: ignore[attr-defined]
            written = [each for each in self.of(hidden.name) if self._function(each)]
            if written:
                return hidden.line, (
                    f"`{hidden.name}` is defined twice, on line {written[-1].line} and, under "
                    f"{block}, on line {hidden.line}. Give one of them another name"
                )
            if self._is_meant_as_hook(hidden):
                return hidden.line, (
                    f"`{hidden.name}` is defined under {block}, which is not run, so it would "
                    "be ignored. Move it to the top level, or give it another name"
                )
        return None

    def _says_who_may_play(self) -> bool:
        """Whether a `may_play` has the hook's three parameters, and no other hook calls it."""
        named = (each for each in (*self.live, *self.skipped) if each.name == "may_play")
        functions = filter(None, map(self._function, named))
        fits = any(len(it.args.posonlyargs + it.args.args) == len(MAY_PLAY) for it in functions)
        return fits and "may_play" not in self.reach((*ARGUMENTS, "coordinates"))

    def near_miss(self) -> Fault | None:
        """A function that is named almost as a hook, and that no hook calls."""
        reached, unused = self.reach((*ARGUMENTS, "may_play")), set(self.unused())
        for each in (*self.live, *self.skipped):
            hook = None if each.name in reached else near_hook(each.name)
            if hook and self._stands_for(each, hook, never_read=each.name in unused):
                return each.line, never_called(each.name, hook)
        return None

    def _stands_for(self, binding: Binding, hook: str, *, never_read: bool) -> bool:
        function = self._function(binding)
        if not function:
            return never_read and self._is_imported_hook(binding)
        if never_read:
            return True
        # Something outside the hooks calls it, so it may be an honest helper, such as `replay`.
        fits = len(function.args.posonlyargs + function.args.args) == len(ARGUMENTS[hook])
        if hook in RULE_HOOKS:
            return fits or not (self.of(hook) or is_skipped(binding.top))
        return fits and not reads(function) & {"opening", "reply"}

    def _origin(self, binding: Binding) -> Binding:
        """The binding that this one is another name for, or itself."""
        while isinstance(binding.value, ast.Name):
            sources = [each for each in self.of(binding.value.id) if each.line < binding.line]
            if not sources:
                break
            binding = sources[-1]
        return binding

    def _function(self, binding: Binding) -> Function | None:
        """The user's own function that the binding gives a name to."""
        value = self._origin(binding).value
        return value if isinstance(value, _FUNCTIONS | ast.Lambda) else None

    def _is_imported_hook(self, binding: Binding) -> bool:
        statement = self._origin(binding).statement
        return isinstance(statement, ast.ImportFrom) and statement.module == strategy.__name__

    def _is_data(self, binding: Binding) -> bool:
        """As in `opening = opening(game)`. The file's functions cannot return functions."""
        value = binding.value
        if isinstance(value, ast.Call) and isinstance(value.func, ast.Name):
            return bool(self.of(value.func.id)) or value.func.id == "Move"
        plain = not any(isinstance(part, ast.Lambda) for part in ast.walk(binding.statement))
        return plain and isinstance(value, _DATA | _COMPREHENSIONS)

    def _is_meant_as_hook(self, binding: Binding) -> bool:
        statement = binding.statement
        if isinstance(statement, ast.ImportFrom):
            # The model's own `clash` is no house rule, and a star asks for nothing by name.
            own = (statement.module or "") in (model.__name__, model.clash.__module__)
            return not (own or statement.names[0].name == "*" or self.of(binding.name))
        calls = (node.func for node in ast.walk(binding.top) if isinstance(node, ast.Call))
        called = any(isinstance(each, ast.Name) and each.id == binding.name for each in calls)
        names_one = isinstance(binding.value, ast.Name) and any(
            each.name == binding.value.id and (each.is_import or self._function(each))
            for each in (*self.live, *self.skipped)
        )
        return called or names_one or bool(self._function(binding))

    def _builds_on(self, later: Binding, earlier: Binding) -> bool:
        """As in `as_given = applies`, followed by an `applies` that calls `as_given`."""
        if isinstance(later.value, ast.Call) and later.name in reads(later.value):
            return True
        function = self._function(earlier)
        reached = self.reach(reads(later.value), avoiding=later.name)
        return any(self._function(self.of(name)[-1]) is function for name in reached)

    def reach(self, names: Iterable[str], avoiding: str = "") -> set[str]:
        reached, pending = set[str](), list(names)
        while pending:
            name = pending.pop()
            if name != avoiding and name not in reached and self.of(name):
                reached.add(name)
                pending += (read for each in self.of(name) for read in reads(each.value))
        return reached


def _in_other_arms(earlier: Binding, later: Binding) -> bool:
    arms = (it for node in ast.walk(earlier.top) for _, it in ast.iter_fields(node))
    return not any(
        isinstance(arm, list) and earlier.statement in arm and later.statement in arm
        for arm in arms
    )


def never_called(name: str, hook: str) -> str:
    return f"`{name}` is never called by a hook, so it would be ignored. Did you mean `{hook}`?"


def _twice(earlier: Binding, later: Binding) -> str:
    name = later.name
    if isinstance(later.statement, ast.Delete):
        return f"`{name}` is defined on line {earlier.line} and deleted on line {later.line}"
    how = "by the import " if later.is_import else ""
    advice = "Keep one of them"
    if name in RULE_HOOKS and not later.is_import:
        word = "or" if name == "clash" else "and"
        advice = f"To have both rules, name them apart and join them with `{word}` in one `{name}`"
    return (
        f"`{name}` is defined twice, on line {earlier.line} and {how}on line {later.line}, "
        f"so the first would be ignored. {advice}"
    )
