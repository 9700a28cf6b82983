"""Made-up prose with enough pattern for a tiny model to learn, and no passage twice."""

import random

WORDS = {
    "quality": "old quiet narrow patient bright distant careful heavy plain curious cold green",
    "thing": "river teacher garden letter engine village lantern harbour pupil bridge map orchard",
    "deed": "follows watches carries remembers measures crosses answers shelters finds outlasts",
    "link": "beside under beyond near without before",
}


def sentence(draw):
    pattern = "quality thing deed quality thing link quality thing"
    return "The {} {} {} the {} {} {} a {} {}.".format(
        *(draw.choice(WORDS[kind].split()) for kind in pattern.split())
    )


def paragraphs(seed, count=5):
    draw = random.Random(seed)
    return [" ".join(sentence(draw) for _ in range(4)) for _ in range(count)]


def essay(seed, count=5):
    return "\n\n".join(paragraphs(seed, count))
