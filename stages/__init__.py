"""One script for each stage of dvc.yaml. DVC runs them with the first `python` on the PATH."""

import sys
from importlib.util import find_spec

if not find_spec("wellread"):
    sys.exit(
        f"{sys.executable} does not have wellread. "
        "Activate the environment that does, or use `wellread run`."
    )
