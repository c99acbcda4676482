"""A second import of the package, whose model is a mutated copy in a temporary folder."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from secrets import token_hex
from types import ModuleType

from ...support.files import PACKAGE_ROOT
from .mutants import Mutant

Loader = Callable[[str], ModuleType]

# These never read the model. Sharing them lets one formula speak of both models,
# and spares proving the lemmas of arithmetic again.
_SHARED = {
    "support": "errors interrupts time_limit",
    "proofs.compiler": "library paths sources terms",
    "proofs.logic": "arithmetic evaluation kernel refinement smtlib solver terms",
}


@contextmanager
def mutated_package(mutant: Mutant, scratch: str | None = None) -> Iterator[Loader]:
    """Yields a function that imports a module, such as "model.game", afresh on the mutant.

    The package's own imports are all relative, so under a new name they find the copy first.
    """
    name = f"sudokuvs_mutant_{token_hex(4)}"
    with tempfile.TemporaryDirectory(prefix="sudokuvs-", dir=scratch) as folder:
        model = Path(folder, "model")
        model.mkdir()
        for file in (PACKAGE_ROOT / "model").glob("*.py"):
            shutil.copyfile(file, model / file.name)
        (model / mutant.file).write_text(mutant.source, encoding="utf-8")
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [folder, str(PACKAGE_ROOT)]
        sys.modules[name] = module_from_spec(spec)
        for shared in (f"{top}.{it}" for top, names in _SHARED.items() for it in names.split()):
            sys.modules[f"{name}.{shared}"] = import_module(f"...{shared}", __package__)
        try:
            yield lambda module: import_module(f"{name}.{module}")
        finally:
            for loaded in [key for key in sys.modules if key.partition(".")[0] == name]:
                del sys.modules[loaded]
