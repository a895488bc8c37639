"""Finding the lines for which a content filter refuses a prompt, so that the rest can still be asked."""

import threading
from collections.abc import Callable, Collection, Mapping

from crew.llm.prompts import fence, fenced_lines

Values = Mapping[str, object]


class RefusedLines:
    """Those of one run. `names` are the placeholders whose fenced lines may be left out."""

    def __init__(self) -> None:
        self._lines: set[str] = set()
        self._searching = threading.Lock()  # prompts that are refused together mostly share the line

    def left_out_of(self, values: Values, names: Collection[str]) -> Values:
        return _keeping(values, names, lambda line: line not in self._lines)

    def find(self, values: Values, names: Collection[str], is_refused: Callable[[Values], bool]) -> bool:
        """For values that were refused. True if leaving out the known lines now changes them."""

        def passes(lines: list[str]) -> bool:
            return not is_refused(_keeping(values, names, lambda line: line in lines))

        def culprits(lines: list[str]) -> list[str]:
            """Among lines that are refused together."""
            if len(lines) == 1:
                return lines
            halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
            return [line for half in halves if not passes(half) for line in culprits(half)]

        with self._searching:
            lines = list(dict.fromkeys(line for name in names for line in fenced_lines(str(values[name]))))
            # If it is refused without any of them, the cause is elsewhere, such as in the topic.
            if lines and self._lines.isdisjoint(lines) and passes([]):
                self._lines.update(culprits(lines))
            return not self._lines.isdisjoint(lines)


def _keeping(values: Values, names: Collection[str], keeps: Callable[[str], bool]) -> Values:
    kept = dict(values)
    for name in names:
        lines = fenced_lines(str(values[name]))
        if not all(map(keeps, lines)):
            kept[name] = fence(filter(keeps, lines))
    return kept
