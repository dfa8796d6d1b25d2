"""Conditionals that can be decided from the text. Both branches of any other are read."""

import operator
import re

from proofs.reader.source.macros import FALSE, NO_VALUE, Macros
from proofs.reader.source.scanning import text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.tree import Remark
from proofs.reader.source.vocabulary import commands

# These take their branches as arguments, or are no conditionals, so no `\fi` ends them.
_WITHOUT_FI = commands(
    "iff ifthenelse iftoggle ifbool ifdef ifundef ifcsdef ifcsundef ifstrempty ifblank ifstrequal ifdefempty "
    "ifdefstring ifnumcomp ifnumequal ifboolexpr"
)
_ON_ARGUMENT = re.compile(r"\\If(NoValue|Value|Boolean|Blank)(TF|T|F)")
_ON_EMPTINESS = commands("ifstrempty ifblank @ifempty")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_UNDEFINED = (r"\undefined", r"\@undefined")


class Conditionals:
    def __init__(self, macros: Macros, remarks: list[Remark]) -> None:
        self._macros = macros
        self._remarks = remarks
        # A macro that asks whether it is in maths matters to us only there.
        self._flags = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self.hidden_is_text = True  # and not definitions, as in a preamble
        self._open: list[bool] = []  # for each, whether its `\else` is left out

    def handles(self, token: Token, stream: Stream) -> bool:
        """Act on a command, and say whether it was one of these."""
        text = token.text
        flag = r"\if" + text[1:].removesuffix("true").removesuffix("false")
        if text == r"\newif":
            self._flags[stream.name()] = False
        elif (holds := self._test(text, stream)) is not None:
            if holds or self._skip_branch(token, stream) == r"\else":
                self._open.append(holds)
        elif flag in self._flags and text.endswith(("true", "false")):
            self._flags[flag] = text.endswith("true")
        elif text == r"\else" and self._open[-1:] == [True]:
            self._open.pop()
            self._skip_branch(token, stream)
        elif text == r"\fi" and self._open:
            self._open.pop()
        elif (branch := self._chosen_argument(text, stream)) is not None:
            self._macros.spend(len(branch), token)
            stream.put_back(branch)
        else:
            if _opens(text):
                self._open.append(False)
            return False
        return True

    def _test(self, text: str, stream: Stream) -> bool | None:
        if text == r"\ifdefined":
            return self._macros.is_defined(stream.name())
        if text == r"\ifx":
            stream.skip_blanks()
            first, second = (stream.take().text if stream else "" for _ in range(2))
            return self._meaning(first) == self._meaning(second)
        if text == r"\if" and [token.text for token in stream.ahead(2)] == [r"\relax", r"\detokenize"]:
            stream.until(r"\detokenize")
            is_empty = not stream.name()
            stream.accept(r"\relax")
            return is_empty
        if text == r"\ifnum":
            return self._compare(stream)
        return self._flags.get(text)

    def _meaning(self, name: str) -> str | None:
        macro = self._macros.get(name)
        if name in _UNDEFINED:
            return None
        if macro and not macro.is_fallback:
            return "macro " + text_of(macro.body)
        if name in (r"\empty", r"\@empty"):
            return "macro "
        is_known = not name.startswith("\\") or name == r"\relax" or self._macros.is_defined(name)
        return name if is_known else None

    def _compare(self, stream: Stream) -> bool | None:
        """Two numbers, each written out or held by a macro."""
        texts = []
        for token in stream.ahead(12):
            macro = self._macros.meaning(token)
            texts.append(text_of(macro.body[:9]) if macro else token.text)
        found = re.match(r" ?(\d{1,9}) ?([<=>]) ?(\d{1,9})", "".join(texts))
        if not found:
            return None
        length = 0
        for text in texts:
            if length < found.end():
                stream.take()
                length += len(text)
        return bool(_COMPARISONS[found[2]](int(found[1]), int(found[3])))

    def _chosen_argument(self, text: str, stream: Stream) -> list[Token] | None:
        branches = "TF"
        if asked := _ON_ARGUMENT.fullmatch(text):
            given, branches = stream.name(), asked[2]
            answers = {"NoValue": given == NO_VALUE, "Value": given != NO_VALUE, "Boolean": given != FALSE}
            holds = answers.get(asked[1], not given)
        elif text in _ON_EMPTINESS:
            holds = not stream.name()
        elif text in (r"\@ifstar", r"\@ifnextchar"):
            sign = "*" if text == r"\@ifstar" else stream.name()
            yes, no = stream.argument(), stream.argument()
            is_next = stream.accept(sign) if text == r"\@ifstar" else stream.next_text() == sign
            return yes if is_next else no
        elif text == r"\@ifundefined":
            holds = not self._macros.is_defined("\\" + stream.name())
        elif text == r"\ifthenelse" and (outcome := _if_then_else(stream)) is not None:
            holds = outcome
        else:
            return None
        arguments = {branch: stream.argument() for branch in branches}
        return arguments.get("T" if holds else "F", [])

    def _skip_branch(self, start: Token, stream: Stream) -> str:
        """Returns the command that ends it. Displays that a switch hides, often solutions, leave a remark."""
        depth, text, hides = 1, "", False
        while stream and depth:
            previous, text = text, stream.take().text
            depth += _opens(text) and previous != r"\newif"
            depth -= text == r"\fi" or (text == r"\else" and depth == 1)
            hides |= text == r"\[" or text.startswith(r"\begin{") or text == stream.peek() == "$"
        if hides and self.hidden_is_text and start.text != r"\iffalse" and not start.is_expanded:
            self._remarks.append(Remark(start.place, f"what {start.text} leaves out was not checked"))
        return text


def _opens(text: str) -> bool:
    return text.startswith(r"\if") and text not in _WITHOUT_FI


def _if_then_else(stream: Stream) -> bool | None:
    """The usual tests of whether an argument was given. The stream is left as it was for any other."""
    ahead = "".join(token.text for token in stream.ahead(60))
    found = re.match(r"\{\\(?:isempty|equal\{\})\{(.)|\{\\equal\{(.).*?\{\}\}", ahead)
    if not found:
        return None
    stream.argument()
    return (found[1] or found[2]) == "}"
