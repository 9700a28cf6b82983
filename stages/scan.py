"""Check the params, list the sources, and snapshot what each stage depends on."""

from wellread.errors import plain
from wellread.pipeline.last_scan import repeat_last_scan
from wellread.pipeline.stage import run


def main() -> None:
    if not repeat_last_scan():
        from wellread.pipeline.scan import scan

        for warning in scan():
            print(plain(warning))


if __name__ == "__main__":
    run(main)
