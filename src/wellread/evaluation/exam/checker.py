"""The user's function that accepts or rejects an attempt. It is never given the answer key."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from wellread.errors import UserError
from wellread.evaluation.exam.params import ExamParams

Checker = Callable[[str, str], bool]  # of a prompt, and what the model wrote after it


def load_checker(params: ExamParams) -> Checker:
    """With none named, every attempt is accepted."""
    if not (params.checker and (path := params.checker_path)):
        return lambda prompt, attempt: True
    name = params.checker.rpartition(":")[2]
    function = _function(path, name)

    def accepts(prompt: str, attempt: str) -> bool:
        with _blamed_on(path, "A model may write anything: return False for what makes no sense."):
            verdict = function(prompt, attempt)
        if verdict not in (True, False):
            kind = "None" if verdict is None else f"a {type(verdict).__name__}"
            raise UserError(f"exam.checker: {name} returned {kind}. Return True or False.")
        return bool(verdict)

    return accepts


def _function(path: Path, name: str) -> Callable[[str, str], object]:
    if not path.is_file():
        raise UserError(f"exam.checker: there is no file at {path}. Mend the path, or set null.")
    spec = spec_from_file_location("exam_checker", path.resolve())
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    with _blamed_on(path, "Mend it, or set exam.checker to null."):
        spec.loader.exec_module(module)
    try:
        function: Callable[[str, str], object] = getattr(module, name)
        inspect.signature(function).bind("prompt", "attempt")
    except (AttributeError, TypeError, ValueError):
        raise UserError(f"exam.checker: {path} needs a `def {name}(prompt, attempt):`.") from None
    return function


@contextmanager
def _blamed_on(path: Path, advice: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {f.lineno}" for f in frames if Path(f.filename) == path.resolve()]
        cause = f"{type(error).__name__}: {error}"
        raise UserError(f"exam.checker: {path}{''.join(lines[-1:])}: {cause}\n{advice}") from None
