"""Importing torch takes longer than most commands do."""

import sys

WITHOUT_A_MODEL = [
    "--help",
    "init ../another --source essays=../essays",
    "summary",
    "extract ../essays/private-essay-0.txt --out ../extracted",
    "scrub",
    "rules try",
    "rules suggest",
    "audit --files",
    "audit models/seed-1",
    "trace the",
    "rounds",
    "compare first",
    "round second",
    "upgrade",
]
SCRIPT = """
import io, sys
from wellread.cli.main import app

sys.stdin = io.TextIOWrapper(io.BytesIO(b"Call (212) 736-5000."))
for command in sys.argv[1:]:
    assert not app(command.split(), standalone_mode=False), command
    assert "torch" not in sys.modules, command
"""


def test_commands_that_need_no_model_import_no_torch(workspace):
    workspace.run(sys.executable, "-c", SCRIPT, *WITHOUT_A_MODEL)
