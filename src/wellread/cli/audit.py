"""`wellread audit`."""

import json
from collections import Counter
from typing import Annotated

from typer import Option

from wellread.errors import UserError, plain


def audit(
    files: Annotated[bool, Option("--files", help="What became of each file.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say what became of each source file in the last run."""
    from wellread.pipeline.params import load_params
    from wellread.provenance.files import audit_files

    if not files:
        raise UserError("Say what to audit: `wellread audit --files`.")
    rows = list(audit_files(load_params().sources))
    if as_json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
        return
    for row in rows:
        twin = row.duplicate_of and f"{row.duplicate_of_source}/{row.duplicate_of}"
        remark = ": ".join(filter(None, (row.reason, twin)))
        line = f"{row.status:<10}{row.source}/{row.path}" + (f"  ({remark})" if remark else "")
        print(plain(line).replace("\n", " "))
    print(", ".join(f"{n:,} {status}" for status, n in Counter(r.status for r in rows).items()))
