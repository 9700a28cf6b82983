"""A user's own rule: a pattern and an action, with a limit on the time that it may take."""

import time
from collections.abc import Iterator, Sequence

from wellread.corpus.clean.edits import Change, cut
from wellread.corpus.clean.params import RuleParams, compile_pattern
from wellread.document import Block
from wellread.errors import UserError

# An ordinary pattern reads a million characters in a few hundredths of a second.
SECONDS_TO_START = 3.0
SECONDS_PER_CHARACTER = 2e-6


class OwnRule:
    """Its time is one running balance, so a pattern that is slow on every block is stopped too."""

    def __init__(self, name: str, params: RuleParams) -> None:
        self.name = name
        self.params = params
        self.pattern = compile_pattern(params.pattern or "")
        self.seconds_left = SECONDS_TO_START

    def __call__(self, blocks: Sequence[Block], suspects: Sequence[int]) -> list[Change]:
        if kinds := self.params.kinds:
            suspects = [at for at in suspects if blocks[at].kind in kinds]
        self.seconds_left += SECONDS_PER_CHARACTER * sum(len(blocks[at].text) for at in suspects)
        deadline = time.process_time() + self.seconds_left
        try:
            changes = list(self._changes(blocks, suspects, deadline))
        except (TimeoutError, MemoryError):
            raise UserError(
                f"clean.rules.{self.name}: the pattern ran too long and was stopped. Look for a "
                "repeat inside a repeat, as in (a+)+, or a .* at its start, and simplify it."
            ) from None
        self.seconds_left = deadline - time.process_time()
        return changes

    def _changes(
        self, blocks: Sequence[Block], suspects: Sequence[int], deadline: float
    ) -> Iterator[Change]:
        for at in suspects:
            text = blocks[at].text
            # The library takes a negative timeout to mean none.
            timeout = max(deadline - time.process_time(), 0.0)
            if not self.pattern.search(text, timeout=timeout):
                continue
            if self.params.action == "drop_document":
                yield from ((position, "") for position in range(len(blocks)))
                return
            yield at, self._rewrite(text, timeout)

    def _rewrite(self, text: str, timeout: float) -> str:
        if self.params.action == "remove":
            spans = [match.span() for match in self.pattern.finditer(text, timeout=timeout)]
            return cut(text, sorted(spans))
        if self.params.action == "replace":
            return str(self.pattern.sub(self.params.replacement, text, timeout=timeout))
        return ""
