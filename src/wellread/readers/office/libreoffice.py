"""Older and open formats, which LibreOffice converts for the Word and PowerPoint readers.

There is no time limit here: ingest ends a slow reader together with the programs that it started.
"""

import codecs
import errno
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable

_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PK")
_KILLED = {*range(-64, 0), 128 + 9}  # the last is how its launcher reports SIGKILL
_ROOM_TO_WORK = 50 * limits.MB

# Its installers for macOS and Windows leave it off the PATH.
_INSTALLED_IN = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
    r"C:\Program Files (x86)\LibreOffice\program",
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
    from wellread.readers.text import html, webarchive

    # Many sites "export to Word" as a web page.
    if html.is_page(opening := _opening(path)):
        yield from html.read(path, params)
    elif webarchive.is_archive(opening):
        yield from webarchive.read(path, params)
    else:
        with _converted(path, "docx") as copy:
            yield from word.read(copy, params)


def read_slides(path: Path, params: ReadParams) -> Iterator[Record]:
    from wellread.readers.office import slides

    with _converted(path, "pptx") as copy:
        yield from slides.read(copy, params)


@contextmanager
def _converted(path: Path, target: str) -> Iterator[Path]:
    """Works on a copy, since LibreOffice writes a lock file beside what it opens."""
    _check(path)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = shutil.copyfile(path, Path(folder, "source"))
        if _convert(source, target) in _KILLED:  # which says nothing about the file
            _convert(source, target)
        if not (copy := source.with_suffix(f".{target}")).exists():
            if shutil.disk_usage(folder).free < _ROOM_TO_WORK:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)
            raise Unreadable(
                "LibreOffice could not open it; if it has a password or is damaged, "
                f"save a copy as .{target}"
            )
        yield copy


def _convert(source: Path, target: str) -> int:
    """Write the copy beside the source, and give the exit status."""
    folder = str(source.parent)
    profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
    options = [profile, "--headless", "--norestore", "--convert-to", target, "--outdir", folder]
    env = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), folder)
    command = [program(), *options, str(source)]
    return subprocess.run(command, input=b"", capture_output=True, env=env).returncode


@cache
def _profile() -> tempfile.TemporaryDirectory[str]:
    """One for each process: LibreOffice locks a profile while it runs, and is slow to make one."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    Path(folder.name, "user").mkdir()
    Path(folder.name, "user/registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
    return folder


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2048).removeprefix(codecs.BOM_UTF8).lstrip()


def _check(path: Path) -> None:
    # LibreOffice would open anything, and fetches the style sheets of what it takes for a page.
    if not _opening(path).startswith(_SIGNATURES):
        raise Unreadable("it is not the format that its name says; give it the right ending")
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
        limits.check_unpacked(size, limits.MAX_MARKUP)
