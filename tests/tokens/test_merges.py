from collections import Counter
from itertools import islice, pairwise

from tests.models import tokenizer_of
from tests.prose import essay
from wellread.tokens.bpe import train_bpe
from wellread.tokens.merges import merges


def test_each_merge_joins_the_commonest_pair_that_is_left():
    words = [word for word in essay(0).split() if word.isalpha() and word.islower()]
    tokenizer = train_bpe([" ".join(words)], 400)
    spelled = [f"|{'||'.join(f' {word}')}|" for word in words]
    first = list(islice(merges(tokenizer), 40))
    assert len(first) == 40
    for merge in first:
        left, right, made = (tokenizer.pieces[id].decode() for id in merge)
        pairs = Counter(pair for word in spelled for pair in pairwise(word[1:-1].split("||")))
        assert (left + right, pairs[left, right]) == (made, max(pairs.values()))
        spelled = [word.replace(f"|{left}||{right}|", f"|{made}|") for word in spelled]


def test_characters_and_placeholders_are_not_merges():
    assert not list(merges(tokenizer_of("characters")))
