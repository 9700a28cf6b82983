"""Read one source's files into documents."""

from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams, Period
from wellread.disk import replacing
from wellread.pipeline.layout import EXTRACTED, FILES, INGEST
from wellread.pipeline.stage import run, snapshot, source_folder
from wellread.views.progress import progress


def main(source: str) -> None:
    # Each parser's process imports this script again, and has no use for Arrow.
    from wellread.corpus.ingest.stage import ingest

    given = snapshot(f"ingest-{source}")
    params, period = IngestParams(**given["ingest"]), Period(**given["period"])
    files = [Listed(*row) for row in given["files"]]
    extraction = Extraction(source_folder(source), params, EXTRACTED, given["code"])
    with progress(f"Reading {source}") as update:
        parsed = extraction.run(files, update)
    with replacing(INGEST / source) as shards, replacing(FILES / source) as file_list:
        ingest(source, files, extraction, params, period, shards, file_list)
    print(f"{source}: parsed {parsed:,} of {sum(bool(file.reader) for file in files):,} files")


if __name__ == "__main__":
    run(main)
