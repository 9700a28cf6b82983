"""Markdown, rendered and then read as a web page."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from wellread.document import Block
from wellread.readers import limits
from wellread.readers.normalise import plain_characters
from wellread.readers.params import ReadParams
from wellread.readers.record import Record
from wellread.readers.text import html
from wellread.readers.unpack import read_text

# A rule at the top of the text looks like front matter, but no `key:` follows it.
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n)*[\w\"-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.) *\n"
)
_MARKDOWN = (
    MarkdownIt("commonmark", {"maxNesting": limits.MAX_NESTING + 1})
    .enable(["table", "strikethrough"])
    .use(footnote_plugin)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False)
)
_FORMATTING = re.compile(
    r"<!--|</?(?:a|abbr|b|br|cite|code|del|div|em|font|i|img|ins|kbd|li|mark|p|q|s|small|span"
    r"|strong|sub|sup|u|ul)[\s/>]",
    re.IGNORECASE,
)
# From note-taking apps and Pandoc: ![[embeds]], [[links|shown]], [ ] tasks, [!callouts], {#ids}.
_NOTE_MARKUP = re.compile(
    r"!\[\[[^\[\]]+\]\]|\[\[(?:[^\[\]|]+\|)?(?P<shown>[^\[\]|]+)\]\]"
    r"|^\[[ xX]\] |^\[!\w+\]|\{#[^{}]*\}$"
)


def _inline_tag(renderer: object, tokens: list[Token], index: int, *context: object) -> str:
    """Any other tag is being written about, and a bare <title> would swallow the rest."""
    tag = tokens[index].content
    return tag if _FORMATTING.match(tag) else escape(tag)


def _text(renderer: object, tokens: list[Token], index: int, *context: object) -> str:
    return escape(_NOTE_MARKUP.sub(lambda found: found["shown"] or "", tokens[index].content))


_MARKDOWN.add_render_rule("html_inline", _inline_tag)
_MARKDOWN.add_render_rule("text", _text)


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    yield Record(blocks(read_text(path)))


def blocks(text: str) -> list[Block]:
    page = _MARKDOWN.render(_FRONT_MATTER.sub("", plain_characters(text)))
    return html.blocks(html.parse(page))
