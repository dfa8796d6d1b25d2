"""The running text of a LaTeX document: words, formulas, references and comments."""

import re
import unicodedata

from proofs.reader.limits import MAX_NESTING
from proofs.reader.source.draft import EMPHASIS, OTHER, Draft, Passage, Words, comment_of
from proofs.reader.source.expansion import Expander
from proofs.reader.source.formulas import formula_of
from proofs.reader.source.macros import FAULT
from proofs.reader.source.overlays import take_specification
from proofs.reader.source.scanning import COMMENT, PARAGRAPH, VERBATIM, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.tree import UNCHECKED_FOOTNOTE, Look, Reference, Remark, Span
from proofs.reader.source.vocabulary import DISPLAYS, SECTIONS, commands, environment_of

_CLOSERS = {"$": "$", r"\(": r"\)", r"\[": r"\]"}
_REFERENCES = commands("ref eqref cref Cref autoref vref")
_EMPHASES = {
    **dict.fromkeys(commands("textbf textsc alert structure"), Look.BOLD),
    **dict.fromkeys(commands("textit emph underline textsl uline"), Look.ITALIC),
}
_EMPHASIS_SWITCHES = {
    **dict.fromkeys(commands("bf sc bfseries scshape"), Look.BOLD),
    **dict.fromkeys(commands("it em itshape"), Look.ITALIC),
}
# Commands whose arguments are not prose, with the number of those.
_LEFT_OUT = {
    **dict.fromkeys(commands("label index todo sout st xout vspace hspace color textcolor colorbox href"), 1),
    **dict.fromkeys(
        commands("title subtitle author date institute thanks bibliography bibliographystyle"), 1
    ),
    **dict.fromkeys(commands("pagestyle thispagestyle pagenumbering tikzset lstset hypersetup phantom"), 1),
    **dict.fromkeys(commands("footnote footnotetext marginpar marginnote sidenote note framesubtitle"), 1),
    **dict.fromkeys(commands("parbox scalebox raisebox rotatebox cline column stepcounter invisible"), 1),
    **dict.fromkeys(commands("setlength addtolength setcounter addtocounter rule resizebox fontsize"), 2),
    **dict.fromkeys(commands("fcolorbox multicolumn multirow numberwithin setbeamercolor"), 2),
    **dict.fromkeys(commands("refstepcounter newcounter value arabic alph Alph roman Roman usetheme"), 1),
    **dict.fromkeys(commands("definecolor addcontentsline"), 3),
}
_OTHERS = re.compile(r"\\(?:\w*cite\w*|texttt|includegraphics|url|lstinputlisting|tikz|pageref|code)")
_SPELLED = {
    **dict.fromkeys(["~", "&", *commands(r"quad qquad hfill , ; : enspace space"), "\\ "], " "),
    **dict.fromkeys(commands(r"\ newline linebreak"), "\n"),
    **dict.fromkeys(commands("dots ldots"), "…"),
    **dict.fromkeys(commands("qed QED qedsymbol"), "∎"),
    **{"\\" + sign: sign for sign in "%$&#_{}"},
    r"\ie": "i.e.",
    r"\eg": "e.g.",
    r"\iid": "i.i.d.",
    r"\ss": "ß",
    r"\LaTeX": "LaTeX",
}
_ACCENTS = {r"\'": "\u0301", r"\`": "\u0300", r"\"": "\u0308", r"\^": "\u0302", r"\~": "\u0303"}


class Prose:
    def __init__(self, expander: Expander, draft: Draft) -> None:
        self._expander = expander
        self._draft = draft
        self._groups: list[Look] = []  # for each open brace, its emphasis
        self._nesting = 0

    def passage(self, tokens: list[Token]) -> Passage:
        """The prose of a title or a comment, apart from the paragraph that is being read."""
        if self._nesting >= MAX_NESTING:
            return []
        outer, groups = self._draft.take_passage(), self._groups
        self._groups, self._nesting = [], self._nesting + 1
        stream = Stream(tokens)
        while stream:
            self.read(stream.take(), stream)
        passage, self._draft.passage = self._draft.passage, outer
        self._groups, self._nesting = groups, self._nesting - 1
        return passage

    def read(self, token: Token, stream: Stream) -> None:
        text = token.text
        if text in _CLOSERS or (text.startswith(r"\begin{") and environment_of(text) in DISPLAYS):
            self._formula(token, stream)
        elif text in (" ", PARAGRAPH):
            ends_line = not token.is_expanded and "\n" in token.source.text[token.start : token.end]
            self._say("\n" if ends_line else " ", token)
        elif text == "{":
            self._groups.append(_EMPHASIS_SWITCHES.get(stream.next_text(), Look.PLAIN))
            self._emphasise(self._groups[-1], token)
        elif text == "}":
            self._emphasise(self._groups.pop() if self._groups else Look.PLAIN, token)
        elif text == COMMENT:
            self._comment(token, stream)
        elif text == VERBATIM:
            self._say(OTHER, token, _verbatim(token.source.text[token.start : token.end]))
        elif text.startswith(FAULT):
            self._expander.remarks.append(Remark(token.place, text.removeprefix(FAULT)))
        elif text in _SPELLED:
            if text == r"\\" and stream.peek() == "[":
                stream.option()
            self._say(_SPELLED[text], token)
        elif text[0] == "\\":
            self._command(token, stream)
        else:
            letters = [text]
            while len(stream.peek()) == 1 and stream.peek().isalnum():
                letters.append(stream.take().text)
            self._say("".join(letters), token)

    def _say(self, words: str, token: Token, shown: Span | None = None) -> None:
        if words:
            self._draft.add(Words(words, token.source, token.start, shown))

    def _emphasise(self, look: Look, token: Token) -> None:
        self._say(EMPHASIS if look else "", token, Span("", look))

    def _command(self, token: Token, stream: Stream) -> None:
        text = token.text
        take_specification(stream)
        if text == r"\ensuremath":
            self._draft.add(formula_of(stream.argument(), token.place, is_displayed=False))
        elif text in _REFERENCES:
            stream.accept("*")
            for label in stream.name().split(","):
                self._draft.add(Reference(label.strip(), token.place))
        elif text in _EMPHASES and stream.accept("{"):
            self._groups.append(_EMPHASES[text])
            self._emphasise(_EMPHASES[text], token)
        elif text in _ACCENTS:
            self._say(unicodedata.normalize("NFC", stream.name()[:1] + _ACCENTS[text]), token)
        elif text in _LEFT_OUT or _OTHERS.fullmatch(text):
            stream.accept("*")
            while stream.option() is not None:
                pass
            arguments = [stream.argument() for _ in range(_LEFT_OUT.get(text, 1))]
            if text in (r"\footnote", r"\footnotetext"):
                self._draft.footnotes.append(arguments[0])
            if text not in _LEFT_OUT:
                self._say(OTHER, token, _other(text, text_of(arguments[0])))
            elif "note" in text and re.search(r"\$\$|\\\[|\\begin\{", text_of(arguments[0])):
                self._expander.remarks.append(Remark(token.place, UNCHECKED_FOOTNOTE))

    def _comment(self, first: Token, stream: Stream, *, is_in_formula: bool = False) -> None:
        passage = self.passage(self._expander.comment(first))
        while [token.text for token in stream.ahead(2)] == [" ", COMMENT]:
            line_end = stream.take()
            passage.append(Words("\n", line_end.source, line_end.start))
            passage += self.passage(self._expander.comment(stream.take()))
        comment = comment_of(passage, first.place, is_in_formula=is_in_formula)
        if comment.content:
            self._draft.add(comment)

    def _formula(self, opener: Token, stream: Stream) -> None:
        closer = _CLOSERS.get(opener.text) or opener.text.replace(r"\begin", r"\end")
        is_environment = opener.text not in _CLOSERS
        is_doubled = opener.text == "$" and stream.peek() == "$"
        is_displayed = is_doubled or opener.text not in ("$", r"\(")
        if is_doubled:
            stream.take()
        tokens: list[Token] = []
        depth = 0
        while not _is_cut_off(stream, is_displayed, depth):
            token = stream.take()
            if token.text == closer and (depth <= 0 or closer != "$"):
                if is_doubled and stream.peek() == "$":
                    stream.take()
                tokens = [opener, *tokens, token] if is_environment else tokens
                formula = formula_of(tokens, opener.place, is_displayed=is_displayed, outside=[opener, token])
                if formula.tokens or formula.fault:
                    self._draft.add(formula)
                return
            if token.text == COMMENT:
                self._comment(token, stream, is_in_formula=True)
            else:
                depth += (token.text == "{") - (token.text == "}")
                tokens.append(token)
        fault = f"the formula that starts on line {opener.place.line} is not closed"
        self._draft.add(formula_of(tokens, opener.place, is_displayed=is_displayed, fault=fault))
        if not self._nesting:
            self._expander.remarks.append(Remark(opener.place, fault))


def _other(command: str, argument: str) -> Span:
    if command in (r"\includegraphics", r"\tikz"):
        return Span("drawing" if command == r"\tikz" else argument, Look.PICTURE)
    return Span(re.sub(r"\\(?=[\W_])", "", argument), Look.CITATION if "cite" in command else Look.CODE)


def _verbatim(written: str) -> Span:
    if written.startswith((r"\begin{comment}", r"\begin{filecontents")):
        return Span("")
    if "\n" in written:
        return Span(written.partition("\n")[2].rpartition("\n")[0], Look.LISTING)
    return Span(re.sub(r"\A\\[A-Za-z]+\*?.(.*).\Z", r"\1", written), Look.CODE)


def _is_cut_off(stream: Stream, is_displayed: bool, depth: int) -> bool:
    following = stream.peek()
    if following == PARAGRAPH:
        return not is_displayed or depth > 0
    return not stream or following in SECTIONS
