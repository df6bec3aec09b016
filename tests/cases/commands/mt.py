import random
from typing import Callable


def mk(seed: int) -> Callable[[], int]:
    """A die on MATLAB's stream."""
    words = [seed or 5489]
    for i in range(1, 624):
        words.append((1812433253 * (words[-1] ^ (words[-1] >> 30)) + i) & 0xFFFFFFFF)
    stream = random.Random()
    stream.setstate((3, tuple(words + [624]), None))
    return lambda: int(stream.random() * 6) + 1
