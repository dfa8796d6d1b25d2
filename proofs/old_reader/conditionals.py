"""TeX's `\\iffalse`, `\\iftrue` and `\\newif`. Both branches of any other conditional are read."""

from proofs.old_reader.tokens import Stream, Token, fault, text_of


class Conditionals:
    def __init__(self) -> None:
        self._flags = {r"\iftrue": True, r"\iffalse": False}
        self._open: list[bool] = []  # for each, whether its `\else` is left out

    def handles(self, token: Token, stream: Stream) -> bool:
        """Act on a command, and say whether it was one of these."""
        text = token.text
        flag = r"\if" + text[1:].removesuffix("true").removesuffix("false")
        if text == r"\newif":
            self._flags[text_of(stream.argument())] = False
        elif text in self._flags:
            holds = self._flags[text]
            if holds or _skip_branch(token, stream) == r"\else":
                self._open.append(holds)
        elif flag in self._flags and text.endswith(("true", "false")):
            self._flags[flag] = text.endswith("true")
        elif text == r"\else" and self._open[-1:] == [True]:
            self._open.pop()
            _skip_branch(token, stream)
        elif text == r"\fi" and self._open:
            self._open.pop()
        else:
            self._open += [False] * _opens(text)
            return False
        return True


def _opens(text: str) -> bool:
    return text.startswith(r"\if") and text not in (r"\iff", r"\ifthenelse", r"\iftoggle")


def _skip_branch(start: Token, stream: Stream) -> str:
    """Returns the command that ends it. Displays that a switch hides, often solutions, leave a remark."""
    depth, text, hides = 1, "", False
    while stream and depth:
        text = stream.take().text
        depth += _opens(text) - (text == r"\fi" or (text == r"\else" and depth == 1))
        hides |= text == r"\[" or text.startswith(r"\begin{") or text == stream.peek() == "$"
    if hides and start.text != r"\iffalse":
        stream.put_back([fault(f"what {start.text} leaves out was not checked", start.place)])
    return text
