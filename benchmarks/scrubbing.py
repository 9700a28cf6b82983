"""Recall, damage and speed of the scrubber, beside Presidio's pattern recognisers if installed.

Usage: python benchmarks/scrubbing.py DATA

DATA holds pii/pii.jsonl, papers/elife, science and wiki. score_pii.py is in ../tools from there.
If Faker is installed, its values are tried too.
"""

import gzip
import importlib.util
import json
import random
import runpy
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.spans import Span, hidden, merged

Scrub = Callable[[str], str]

PROSE_CHARACTERS = 400_000
SENTENCES = ["Tel.: {}", "You can reach her on {} after five.", "It was {}, he said."]
FAKER_SENTENCES = ["Here it is: {}", "We have {} on file for you.", "Is {} still right?"]
LOCALES = ["en_US", "en_GB", "de_DE", "fr_FR", "es_ES", "it_IT", "nl_NL", "pl_PL", "pt_BR", "en_IN"]


def presidio() -> Scrub:
    import tldextract
    from presidio_analyzer import predefined_recognizers as known

    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # Or it goes online.
    recognisers = {
        "email": known.EmailRecognizer(),
        "phone": known.PhoneRecognizer(),
        "ssn": known.UsSsnRecognizer(),
        "card": known.CreditCardRecognizer(),
        "iban": known.IbanRecognizer(),
        "ip": known.IpRecognizer(),
    }

    def scrub(text: str) -> str:
        spans = (
            Span(result.start, result.end, kind)
            for kind, recogniser in recognisers.items()
            for result in recogniser.analyze(text, recogniser.supported_entities, None)
        )
        return hidden(text, merged(spans)).text

    return scrub


def megabytes_per_second(scrub: Scrub, texts: list[str]) -> float:
    """The best of three passes, in CPU time."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        for text in texts:
            scrub(text)
        seconds.append(time.process_time() - start)
    return sum(len(text.encode()) for text in texts) / 1e6 / min(seconds)


def prose(folder: Path) -> list[str]:
    files = sorted(folder.glob("*.txt"))[:8]
    return [file.read_text("utf-8")[: PROSE_CHARACTERS // len(files)] for file in files]


def example_phones(style: int) -> list[str]:
    examples = (
        phonenumbers.example_number_for_type(region, kind)
        for region in sorted(phonenumbers.SUPPORTED_REGIONS)
        for kind in (PhoneNumberType.FIXED_LINE, PhoneNumberType.MOBILE)
    )
    return [phonenumbers.format_number(example, style) for example in examples if example]


def print_phone_recall(tools: dict[str, Scrub]) -> None:
    for style in ("INTERNATIONAL", "NATIONAL"):
        numbers = example_phones(getattr(PhoneNumberFormat, style))
        for sentence in SENTENCES:
            shares = (f"{n} {share_hidden(s, sentence, numbers):.3f}" for n, s in tools.items())
            print(f"{len(numbers)} {style.lower()} numbers in {sentence!r}:", *shares)


def share_hidden(scrub: Scrub, sentence: str, numbers: list[str]) -> float:
    wanted = sentence.format("<PHONE>")
    return sum(scrub(sentence.format(number)) == wanted for number in numbers) / len(numbers)


def faker_rows() -> list[dict[str, Any]]:
    """Labelled lines whose words give no hint of what the value is."""
    from faker import Faker

    Faker.seed(2027)
    fake, rng, rows = Faker(LOCALES), random.Random(2027), []
    makers = {
        "EMAIL": lambda: fake.email(safe=False),
        "PHONE": lambda: fake.phone_number(),
        "SSN": fake["en_US"].ssn,
        "CARD": fake["en_US"].credit_card_number,
        "IBAN": lambda: fake[rng.choice(LOCALES[1:8])].iban(),
        "IP": lambda: rng.choice([fake.ipv4_public, fake.ipv6])(),
    }
    for (kind, make), sentence in list(product(makers.items(), FAKER_SENTENCES)) * 100:
        value, start = make(), sentence.index("{}")
        span = {"type": kind, "start": start, "end": start + len(value)}
        rows.append({"text": sentence.format(value), "spans": [span]})
    return rows


def print_found_in_wiki(scrubber: Scrubber, folder: Path) -> None:
    """An encyclopedia is full of figures and nearly free of personal data."""
    found: Counter[str] = Counter()
    size = 0
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path) as lines:
            for text in (json.loads(line)["text"] for line in lines):
                size += len(text.encode())
                found.update(span.kind for span in scrubber.find(text, across=True))
    print(f"{size / 1e6:.0f} MB of wiki: {dict(found)}")


def main(data: Path) -> None:
    report = runpy.run_path(str(data.parent / "tools/score_pii.py"))["report"]
    rows = list(map(json.loads, (data / "pii/pii.jsonl").read_bytes().splitlines()))
    scrubber = Scrubber(ScrubParams())
    tools: dict[str, Scrub] = {"wellread": lambda text: scrubber.scrub(text, across=True)}
    if importlib.util.find_spec("presidio_analyzer"):
        tools["presidio"] = presidio()
    labelled = {"pii.jsonl": rows}
    if importlib.util.find_spec("faker"):
        labelled["Faker"] = faker_rows()
    for (title, lines), (name, scrub) in product(labelled.items(), tools.items()):
        print(f"{title}, {name}:", *report(lines, [scrub(r["text"]) for r in lines]), sep="\n  ")
    print_phone_recall(tools)
    print_found_in_wiki(scrubber, data / "wiki")
    texts = {
        "labelled lines, one call each": [row["text"] for row in rows],
        "labelled lines as one text": ["\n\n".join(row["text"] for row in rows)],
        "papers": prose(data / "papers/elife"),
        "books": prose(data / "science"),
    }
    for title, sample in texts.items():
        speeds = {name: megabytes_per_second(scrub, sample) for name, scrub in tools.items()}
        ratio = f"; {speeds['wellread'] / speeds['presidio']:.0f}x" if len(speeds) > 1 else ""
        print(f"{title}:", ", ".join(f"{n} {s:.2f} MB/s" for n, s in speeds.items()) + ratio)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
