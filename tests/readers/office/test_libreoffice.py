import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import docx
import pptx
import pytest

from tests.readers.samples import ESSAY, blocks, texts, write, write_zip
from wellread.readers import formats
from wellread.readers.office import libreoffice
from wellread.readers.params import ReadParams
from wellread.readers.record import Unreadable

ODF = "urn:oasis:names:tc:opendocument:xmlns"
MANIFEST = f"""<m:manifest xmlns:m="{ODF}:manifest:1.0">
<m:file-entry m:full-path="/" m:media-type="{{}}"/>
<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>"""
LINKED_PICTURE = f"""<o:document-content xmlns:o="{ODF}:office:1.0" xmlns:t="{ODF}:text:1.0"
xmlns:d="{ODF}:drawing:1.0" xmlns:x="http://www.w3.org/1999/xlink"><o:body><o:text>
<t:p>Ebb<d:frame t:anchor-type="as-char"><d:image x:href="{{}}/a.png"/></d:frame></t:p>
</o:text></o:body></o:document-content>"""

installed = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


@pytest.fixture(scope="module")
def save_as(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(path, suffix):
        folder = path.parent / "source"
        command = ["soffice", profile, "--convert-to", suffix, "--outdir", folder, path]
        subprocess.run(command, check=True, capture_output=True)
        return folder / f"{path.stem}.{suffix}"

    return convert


@installed
@pytest.mark.parametrize("suffix", ["doc", "rtf", "odt"])
def test_documents(tmp_path, save_as, suffix):
    document = docx.Document()
    document.add_heading("Tides")
    for paragraph in ESSAY:
        document.add_paragraph(paragraph)
    document.save(tmp_path / "mon été.docx")
    path = save_as(tmp_path / "mon été.docx", suffix)
    assert blocks(path) == blocks(tmp_path / "mon été.docx")
    assert list(path.parent.iterdir()) == [path]


@installed
@pytest.mark.parametrize("suffix", ["ppt", "odp"])
def test_slides(tmp_path, save_as, suffix):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Tides", ESSAY[0]
    slide.notes_slide.notes_text_frame.text = ESSAY[1]
    deck.save(tmp_path / "a.pptx")
    assert blocks(save_as(tmp_path / "a.pptx", suffix)) == blocks(tmp_path / "a.pptx")


@installed
def test_nothing_linked_is_fetched(tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        kind = "application/vnd.oasis.opendocument.text"
        parts = {
            "mimetype": kind,
            "META-INF/manifest.xml": MANIFEST.format(kind),
            "content.xml": LINKED_PICTURE.format(address),
        }
        page = f'<html><link rel="stylesheet" href="{address}/a.css"><p>Flood'
        read = texts(write_zip(tmp_path / "a.odt", parts)) + texts(write(tmp_path / "a.doc", page))
        server.shutdown()
    assert (read, requests) == (["Ebb", "Flood"], [])


@pytest.mark.parametrize(("free", "error"), [(10**9, Unreadable), (0, OSError)])
def test_a_killed_conversion_is_retried_and_a_full_disk_is_no_fault_of_the_file(
    tmp_path, monkeypatch, free, error
):
    statuses = [-9, 1]
    monkeypatch.setattr(libreoffice, "_convert", lambda *_: statuses.pop(0))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(error):
        list(libreoffice.read_document(write(tmp_path / "a.rtf", r"{\rtf1 Ebb}"), ReadParams()))
    assert not statuses


def test_without_libreoffice_the_reason_says_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *args, **options: None)
    with pytest.raises(Unreadable, match="needs LibreOffice; install it"):
        formats.reader_for(tmp_path / "a.DOC")
