"""Write the report, and end the run with a summary."""

from wellread.corpus.scrub.params import ScrubParams
from wellread.disk import write_text
from wellread.pipeline.layout import REPORT
from wellread.pipeline.stage import run, snapshot, source_folder
from wellread.provenance.overview import overview
from wellread.provenance.report import report
from wellread.views.report import render_report
from wellread.views.summary import print_summary


def main() -> None:
    found = overview(ScrubParams(**snapshot("report")["scrub"]))
    roots = {source: source_folder(source) for source in found.corpus["sources"]}
    write_text(REPORT, render_report(report(found, roots)))
    print_summary(found)


if __name__ == "__main__":
    run(main)
