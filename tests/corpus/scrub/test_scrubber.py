import random

import phonenumbers
import pytest
from phonenumbers import PhoneNumberFormat
from stdnum import iban, luhn

from tests.corpus.scrub.cases import HARMLESS, PERSONAL, expected, jumble, raw
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.remnants import remnants
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.spans import Span, hidden

scrubber = Scrubber(ScrubParams())


@pytest.mark.parametrize("case", PERSONAL + HARMLESS)
def test_hides_what_is_marked_and_nothing_else(case):
    assert scrubber.scrub(raw(case)) == expected(case)


def test_finds_the_same_in_a_long_text_as_in_each_paragraph():
    cases = PERSONAL + HARMLESS
    assert scrubber.scrub("\n\n".join(map(raw, cases))) == "\n\n".join(map(expected, cases))


@pytest.mark.parametrize(
    "value",
    ["617-555-0165", "617.555.0165", "523-59-7781", "4012888888881881", "+442079460515"],
)
def test_a_line_may_end_anywhere_in_a_number(value):
    for cut in range(1, len(value)):
        scrubbed = scrubber.scrub(f"It lists {value[:cut]}\n{value[cut:]} too.")
        assert not any(map(str.isdigit, scrubbed)), cut


def test_spans_point_into_the_text_as_given():
    text = "\u200b\u200bTo ann\u00ad@example.org now"
    assert scrubber.find(text) == [Span(5, 21, "email")]


@pytest.mark.parametrize("kind", ["email", "phone", "ssn", "card", "iban", "ip"])
def test_a_kind_can_be_turned_off(kind):
    values = {
        "email": "ann@example.org",
        "phone": "617-555-0165",
        "ssn": "523-59-7781",
        "card": "4111 1111 1111 1111",
        "iban": "DE89 3704 0044 0532 0130 00",
        "ip": "203.0.113.57",
    }
    scrubbed = Scrubber(ScrubParams(**{kind: False})).scrub(", ".join(values.values()))
    assert scrubbed.split(", ") == [v if k == kind else f"<{k.upper()}>" for k, v in values.items()]


@pytest.mark.parametrize(
    ("sentence", "style"),
    [
        ("It was {}, he said.", PhoneNumberFormat.E164),
        ("It was {}, he said.", PhoneNumberFormat.INTERNATIONAL),
        ("Tel.: {}", PhoneNumberFormat.NATIONAL),
    ],
)
def test_phone_numbers_of_every_region(sentence, style):
    missed = []
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        number = phonenumbers.format_number(phonenumbers.example_number(region), style)
        long_enough = sum(map(str.isdigit, number)) >= 6
        if long_enough and scrubber.scrub(sentence.format(number)) != sentence.format("<PHONE>"):
            missed.append(number)
    assert missed == []


def test_random_cards_and_ibans_are_told_by_their_check_digits():
    rng = random.Random(1)
    for _ in range(200):
        body = rng.choice(["4", "51", "6011"]) + str(rng.randrange(10**15, 10**16))
        card = body[:15] + luhn.calc_check_digit(body[:15])
        country, size = rng.choice([("DE", 18), ("AT", 16), ("DK", 14), ("PL", 24)])
        account = "".join(rng.choices("0123456789", k=size))
        check = iban.calc_check_digits(f"{country}00{account}")
        assert scrubber.scrub(f"Use {card}.") == "Use <CARD>."
        assert scrubber.scrub(f"Use {iban.format(country + check + account)}.") == "Use <IBAN>."
        wrong = (
            f"Use {card[:-1]}{(int(card[-1]) + 1) % 10} or {country}{int(check) ^ 1:02}{account}."
        )
        assert scrubber.scrub(wrong) == wrong


@pytest.mark.parametrize("across", [False, True])
def test_scrubbing_twice_equals_scrubbing_once(across):
    for seed in range(400):
        text = jumble(random.Random(seed))
        once = scrubber.scrub(text, across=across)
        assert once == hidden(text, scrubber.find(text, across=across)).text, seed
        assert scrubber.scrub(once, across=across) == once, seed
        assert scrubber.find(once) == [], seed


def test_scrubbed_blocks_stay_scrubbed_when_joined():
    for seed in range(200):
        rng = random.Random(seed)
        blocks = [scrubber.scrub(jumble(rng, 4)) for _ in range(6)]
        assert scrubber.find("\n\n".join(blocks)) == [], seed


def test_a_blank_line_is_crossed_only_on_request():
    text = "Phone:\n\n358 0594"
    assert scrubber.scrub(text) == text
    assert scrubber.scrub(text, across=True) == "Phone:\n\n<PHONE>"


@pytest.mark.parametrize("unit", ["1", "1 ", "1\n", "1.", "a@", "a.", "a:", "(1)", " at a", "+1"])
def test_long_repetitions_are_left_alone(unit):
    text = unit * 6000
    assert scrubber.scrub(text) == text


def test_a_placeholder_is_no_cue_wherever_the_context_ends():
    column = "\n\n4111 " * 200
    assert scrubber.scrub(f"{column}\n\nann@example.org", across=True).startswith(column[:-100])


def test_a_long_run_of_hexadecimal_groups_is_no_address():
    fingerprint = ":".join(["DE89"] * 2000)
    assert scrubber.scrub(fingerprint) == fingerprint


def test_a_value_is_followed_through_a_book_of_one_block():
    words = " ".join(f"w{number % 5000}" for number in range(200_000))
    found = remnants(f"x a@b.org {words} y", [Span(2, 9, "email")], f"a@b.org {words}")
    assert list(found) == [Span(0, 7, "email")]
