"""One `dvc repro`, stage by stage: `python -m benchmarks.scale.repro WORKSPACE`.

Edit a cleaning rule in a finished workspace first, to see what share of a rerun is not training.
"""

import sys
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.scale.meter import Reading, measure, size
from wellread.pipeline import layout
from wellread.pipeline.repair import SCRATCH


def repro(workspace: Path) -> Reading:
    reading = measure(["dvc", "repro"], workspace, watch=workspace / SCRATCH)
    locked = YAML(typ="safe").load(workspace / "dvc.lock")["stages"]
    print(f"{'stage':12}{'seconds':>9}{'memory, MB':>12}{'outputs, MB':>13}")
    for stage, seconds in reading.seconds.items():
        outs = (out for n, run in locked.items() if n.split("@")[0] == stage for out in run["outs"])
        written = sum(out["size"] for out in outs)
        print(f"{stage:12}{seconds:9.1f}{reading.memory[stage] / 1e6:12.0f}{written / 1e6:13.1f}")
    total = reading.seconds.total()
    print(f"{total:.1f} s, of which {1 - reading.seconds['train'] / total:.0%} is not training")
    folders = [Path("data"), Path(".dvc/cache"), layout.EXTRACTED, layout.INDEX, Path()]
    sizes = (f"{folder} {size(workspace / folder) / 1e6:.0f}" for folder in folders)
    print(f"MB on disk: {', '.join(sizes)}; at most {reading.scratch / 1e6:.0f} more in scratch")
    return reading


if __name__ == "__main__":
    repro(Path(sys.argv[1]))
