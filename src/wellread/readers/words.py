"""What readers, rules and the scrubber all need to know about words."""

# The inside of a character class: Thai, Lao, Burmese, Khmer, Chinese and Japanese.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uff00-\uffef"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
