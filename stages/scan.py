"""Check the params, list the sources, and snapshot what each stage depends on."""

from wellread.pipeline.params import load_params
from wellread.pipeline.scan import scan
from wellread.pipeline.stage import run


def main() -> None:
    scan(load_params())


if __name__ == "__main__":
    run(main)
