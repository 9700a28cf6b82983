"""A checker for `exam.checker`. It reads the addends from the prompt, and has no answer key."""

import re

STEP = r" (\d)\+(\d)\+(\d)=(1?\d)"
WORKING = re.compile(rf"{STEP * 3} so (\d+)", re.ASCII)


def steps_are_sound(prompt: str, attempt: str) -> bool:
    """Each column takes the right digits and carry and adds them up, and the result copies them."""
    if not (written := WORKING.fullmatch(attempt)):
        return False
    first, second = prompt.strip("[]").split("+")
    carry, digits = 0, ""
    for column, (a, b, carried, total) in enumerate(re.findall(STEP, attempt), 1):
        copied = (a, b, int(carried)) == (first[-column], second[-column], carry)
        if not (copied and int(a) + int(b) + carry == int(total)):
            return False
        carry, digits = int(total) // 10, total[-1] + digits
    return written.groups()[-1] == "1" * carry + digits
