"""Older and open formats, which LibreOffice converts for the Word and PowerPoint readers."""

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
from wellread.readers.record import Record, Unreadable

TIMEOUT_SECONDS = 90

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

    with _converted(path, "docx") as copy:
        yield from word.read(copy, params)


def read_slides(path: Path, params: ReadParams) -> Iterator[Record]:
    from wellread.readers.office import slides

    with _converted(path, "pptx") as copy:
        yield from slides.read(copy, params)


@contextmanager
def _converted(path: Path, target: str) -> Iterator[Path]:
    """Works on a copy with a profile of its own, since LibreOffice locks both while it runs."""
    _check_unpacked(path)
    with tempfile.TemporaryDirectory(prefix="wellread-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "user").mkdir()
        (folder / "user/registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
        source = shutil.copyfile(path, folder / "source")
        options = [f"-env:UserInstallation={folder.as_uri()}", "--headless", "--norestore"]
        _run([program(), *options, "--convert-to", target, "--outdir", name, str(source)], name)
        if not (copy := source.with_suffix(f".{target}")).exists():
            raise Unreadable(
                "LibreOffice could not open it; if it has a password or is damaged, "
                f"save a copy as .{target}"
            )
        yield copy


def _check_unpacked(path: Path) -> None:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
        limits.check_unpacked(size, limits.MAX_UNPACKED)


def _run(command: list[str], scratch: str) -> None:
    import psutil

    quiet = subprocess.DEVNULL
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), scratch)
    with psutil.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment
    ) as launcher:
        try:
            launcher.wait(TIMEOUT_SECONDS)
        except psutil.TimeoutExpired as error:
            for process in [*launcher.children(recursive=True), launcher]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            raise Unreadable(
                f"LibreOffice took over {TIMEOUT_SECONDS} s on it; save it as .docx or .pptx"
            ) from error
