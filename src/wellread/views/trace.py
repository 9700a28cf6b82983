"""A traced text in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from wellread.provenance.explain import CONTEXT, Citation, Explanation, Span, Where
from wellread.views.terminal import console, count, one_line, place, plain

LONGEST_QUOTE = 160
MARKED = "bold yellow"
VERDICT_STYLES = {
    "found": "green",
    "wrong_year": "yellow",
    "near_miss": "yellow",
    "invented": "red",
}


def print_trace(found: Explanation, most: int = 10) -> None:
    for line in trace_lines(found, most, "`wellread trace --top N` lists more."):
        console.print(line, soft_wrap=True)


def trace_lines(found: Explanation, most: int = 10, for_more: str = "") -> Iterator[Text]:
    """Brackets and numbers carry the meaning where there is no colour."""
    spans = found.spans[:most]
    yield _marked(found.text, spans)
    for number, span in enumerate(spans, 1):
        yield from (Text(), *_span(number, span))
    if not spans:
        yield Text("\nNo passage of it is in the training text.")
        yield Text("What was cleaned away or locked as test text is not searched.", "dim")
    if rest := len(found.spans) - len(spans):
        yield Text(f"\nNot listed: {count(rest, 'more passage')}. {for_more}".rstrip())
    if found.citations:
        yield Text("\nCitations, checked against the training text only:")
        yield from map(_citation, found.citations)
    if found.base:
        base = one_line(found.base)
        yield Text(f"\nThe model was fine-tuned. For what it read before: trace --round {base}")


def _marked(text: str, spans: list[Span]) -> Text:
    marked, done = Text(), 0
    for number, span in sorted(enumerate(spans, 1), key=lambda pair: pair[1].start):
        marked.append(plain(text[done : span.start]))
        marked.append(f"[{plain(span.text)}]({number})", MARKED)
        done = span.stop
    return marked.append(plain(text[done:]))


def _span(number: int, span: Span) -> list[Text]:
    quote = span.text
    if len(quote) > LONGEST_QUOTE:
        quote = f"{quote[: LONGEST_QUOTE // 2]} … {quote[-LONGEST_QUOTE // 2 :]}"
    heading = f"({number}) {_where(span)}", "bold"
    before, after = one_line(span.before), one_line(span.after)
    if len(before) == CONTEXT:  # it was cut, perhaps inside a word
        before = "…" + before.split(" ", 1)[-1]
    if len(after) == CONTEXT:
        after = after.rsplit(" ", 1)[0] + "…"
    lines = [
        Text.assemble(heading, f"  {count(span.occurrences, 'time')} in the corpus"),
        Text.assemble("    ", before, (f"[{one_line(quote)}]", MARKED), after),
    ]
    if span.also:
        lines.append(Text(f"    Also in: {'; '.join(map(_where, span.also))}", "dim"))
    if span.rule:
        lines.append(Text(f"    If it is junk, put under clean.rules:  {plain(span.rule)}", "cyan"))
    return lines


def _citation(citation: Citation) -> Text:
    where = _where(citation)
    notes = {
        "found": where,
        "wrong_year": f"the training text has {', '.join(citation.years)}; {where}",
        "near_miss": f"resembles {citation.resembles}, as in {citation.nearest}; {where}",
        "invented": "no such author is cited",
    }
    verdict = f"  {citation.verdict:<11}", VERDICT_STYLES[citation.verdict]
    return Text.assemble(
        verdict, one_line(citation.text), (f"  ({one_line(notes[citation.verdict])})", "dim")
    )


def _where(found: Span | Where | Citation) -> str:
    return place(found.source, found.path, found.location)
