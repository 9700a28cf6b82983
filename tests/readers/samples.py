"""Small documents, and a short way to read them as the pipeline does."""

import zipfile

from wellread.readers import formats
from wellread.readers.params import ReadParams

ESSAY = [
    "The café’s first lesson was about tides, and nobody in the room had seen the sea. We "
    "filled a well-worn basin with water and rocked it until the floor was wet.",
    "“Why does it come back?” one of them asked — and that question took the rest of the "
    "term to answer, with string, a lamp, and an orange that stood in for the Moon.",
    "By spring they could predict high water at Dover to within an hour, which is better "
    "than I managed at their age with a printed table in my hand.",
]


def records(path, **params):
    return list(formats.read(path, formats.reader_for(path), ReadParams(**params)))


def blocks(path, **params):
    return [block for record in records(path, **params) for block in record.blocks]


def texts(path, **params):
    return [block.text for block in blocks(path, **params) if block.kind != "furniture"]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_epub(path, pages, extra=None):
    """The pages are stored, named and listed in the manifest in reverse."""
    names = {f"page {len(pages) - place}": page for place, page in enumerate(pages)}
    items = "".join(f'<item id="{n}" href="{n.replace(" ", "%20")}.xhtml"/>' for n in sorted(names))
    spine = "".join(f'<itemref idref="{name}"/>' for name in names)
    head = '<?xml version="1.0" encoding="utf-8"?><html><head><title/><script src="a"/></head>'
    return write_zip(
        path,
        {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"OPS/{n}.xhtml": f"{head}<body>{names[n]}</body></html>" for n in sorted(names)},
            **(extra or {}),
        },
    )
