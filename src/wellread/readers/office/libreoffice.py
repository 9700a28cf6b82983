"""Older and open formats, which LibreOffice converts for the Word and PowerPoint readers."""

import codecs
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import OutOfTime, Record, Unreadable

# Just under the time that ingest allows, since a worker that is ended cannot end LibreOffice.
SECONDS, SECONDS_PER_MEGABYTE = 27, 4

_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PK")

# Its installers for macOS and Windows leave it off the PATH.
_INSTALLED_IN = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
)
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item></oor:items>"""


def program() -> str:
    search = os.pathsep.join([os.environ.get("PATH", ""), *_INSTALLED_IN])
    if found := shutil.which("soffice", path=search) or shutil.which("libreoffice"):
        return found
    raise Unreadable(
        "this format needs LibreOffice; install it, or save the file as .docx or .pptx"
    )


def read_document(path: Path, params: ReadParams) -> Iterator[Record]:
    from wellread.readers.office import word
    from wellread.readers.text import html

    if _opening(path).startswith(b"<"):  # many sites "export to Word" as a web page
        yield from html.read(path, params)
        return
    with _converted(path, "docx") as copy:
        yield from word.read(copy, params)


def read_slides(path: Path, params: ReadParams) -> Iterator[Record]:
    from wellread.readers.office import slides

    with _converted(path, "pptx") as copy:
        yield from slides.read(copy, params)


@contextmanager
def _converted(path: Path, target: str) -> Iterator[Path]:
    """Works on a copy with a profile of its own, since LibreOffice locks both while it runs."""
    _check(path)
    seconds = SECONDS + SECONDS_PER_MEGABYTE * path.stat().st_size / 1e6
    with tempfile.TemporaryDirectory(prefix="wellread-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "user").mkdir()
        (folder / "user/registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
        source = shutil.copyfile(path, folder / "source")
        options = [f"-env:UserInstallation={folder.as_uri()}", "--headless", "--norestore"]
        _run(
            [program(), *options, "--convert-to", target, "--outdir", name, str(source)],
            folder,
            seconds,
        )
        if not (copy := source.with_suffix(f".{target}")).exists():
            raise Unreadable(
                "LibreOffice could not open it; if it has a password or is damaged, "
                f"save a copy as .{target}"
            )
        yield copy


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(256).removeprefix(codecs.BOM_UTF8).lstrip()


def _check(path: Path) -> None:
    # LibreOffice would open anything, and fetches the style sheets of what it takes for a page.
    if not _opening(path).startswith(_SIGNATURES):
        raise Unreadable("it is not the format that its name says; give it the right ending")
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
        limits.check_unpacked(size, limits.MAX_UNPACKED)


def _run(command: list[str], scratch: Path, seconds: float) -> None:
    import psutil

    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
    with psutil.Popen(command, env=environment, **quiet) as launcher:
        try:
            launcher.wait(seconds)
        except psutil.TimeoutExpired as error:
            for process in [*launcher.children(recursive=True), launcher]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            raise OutOfTime(
                f"LibreOffice took over {seconds:.0f} s on it; save it as .docx or .pptx"
            ) from error
