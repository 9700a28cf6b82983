"""What followed the same few tokens elsewhere in the corpus.

The true next token is one draw from many that would do. A young model learns faster when it is
shown several, and it also hears from text that it has not read yet.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

REMEMBERED = 4  # tokens of 16 bits, which make one key
NEIGHBOURS = np.array([-3, -2, -1, 1, 2, 3])  # 0 is often the very place that is being read


class Precedents:
    def __init__(self, windows: NDArray[np.integer]) -> None:
        """Sorted by their last token, then by the one before, like contexts lie side by side."""
        keys = _keys(windows)
        order = keys.argsort()
        self._keys, self._followers = keys[order], windows[..., 1:].ravel()[order]

    def of(self, windows: NDArray[np.integer]) -> Tensor:
        """(B * T, 6) tokens that have followed the contexts most like those in (B, T + 1)."""
        keys = _keys(windows)
        first, last = (self._keys.searchsorted(keys, side) for side in ("left", "right"))
        # A common phrase has many precedents, so the place among them is drawn.
        places = first + (torch.rand(len(keys)).numpy() * (last - first)).astype(np.int64)
        followers = self._followers.take(places[:, None] + NEIGHBOURS, mode="clip")
        return torch.from_numpy(followers.astype(np.int64))


def _keys(windows: NDArray[np.integer]) -> NDArray[np.uint64]:
    """A window's first tokens borrow the end of the window before, which is as good as chance."""
    tokens = windows[..., :-1].ravel()
    recent = np.stack([np.roll(tokens, back) for back in reversed(range(REMEMBERED))], axis=1)
    return recent.astype("<u2").view("<u8").ravel()
