"""One script for each stage of dvc.yaml. DVC runs them with the first `python` on the PATH."""

import gc
import os
import sys
from importlib.util import find_spec

if not find_spec("wellread"):
    sys.exit(
        f"{sys.executable} does not have wellread. "
        "Activate the environment that does, or use `wellread run`."
    )

# Both shorten a stage's start. Imports make many objects and no garbage, and pydantic would
# search every installed package for plugins, which would then see the params.
gc.set_threshold(50_000)
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
# No stage multiplies matrices in NumPy, whose threads would spin from the moment it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
