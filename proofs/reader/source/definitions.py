"""The commands that define a macro or an environment."""

import re
from collections.abc import Callable
from dataclasses import replace

from proofs.reader.source.macros import BUILT_IN, FAULT, Macro, Macros, Parameter, Takes, latex
from proofs.reader.source.scanning import BLANKS, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.titles import kind_of_environment, kind_of_title
from proofs.reader.source.tokens import Token
from proofs.reader.source.tree import Kind
from proofs.reader.source.vocabulary import DISPLAYS, commands, environment_of

_COMMANDS = commands("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd")
_VERBS = ("New", "Renew", "Provide", "Declare")
_DOCUMENT_COMMANDS = [rf"\{verb}{sort}DocumentCommand" for verb in _VERBS for sort in ("", "Expandable")]
_DOCUMENT_ENVIRONMENTS = [rf"\{verb}DocumentEnvironment" for verb in _VERBS]
_ENVIRONMENTS = commands("newenvironment renewenvironment")
_THEOREMS = commands("newtheorem spnewtheorem declaretheorem newtcbtheorem newmdtheoremenv")
_DEFS = commands("def gdef edef xdef")
_OPERATORS = commands("DeclareMathOperator DeclarePairedDelimiter DeclarePairedDelimiterX")
DEFINING = {
    *(
        _COMMANDS
        + _DOCUMENT_COMMANDS
        + _DOCUMENT_ENVIRONMENTS
        + _ENVIRONMENTS
        + _THEOREMS
        + _DEFS
        + _OPERATORS
    ),
    *commands("let LetLtxMacro NewCommandCopy"),
}
_BRACKETS = {"o": ("[", "]"), "g": ("{", "}")}
# A macro that uses these draws or computes. It says more as an unknown command than as its code.
_MACHINERY = {
    *commands("setbox advance multiply futurelet noexpand string halign ialign loop catcode"),
    *commands("ifdim ifcase ifcat mathpalette ooalign @for @tfor"),
}
_STAR_AND_SIZE = (Parameter(Takes.FLAG, "*"), Parameter(Takes.OPTION))


class Definitions:
    """Learns definitions. `kinds` has the environments that are theorems, problems and the like."""

    def __init__(self, macros: Macros, expand: Callable[[list[Token]], list[Token]]) -> None:
        self._macros = macros
        self._expand = expand
        self.kinds: dict[str, Kind] = {}

    def learn(self, command: str, stream: Stream) -> None:
        stream.accept("*")
        stream.option("<", ">")  # beamer's mark of a command that takes an overlay
        if command in _THEOREMS:
            self._theorem(command, stream)
            return
        name = stream.name()
        if command in _ENVIRONMENTS or command in _DOCUMENT_ENVIRONMENTS:
            self._environment(name, _parameters(command, stream), stream)
            return
        macro = self._macro(command, stream)
        if command.lower().startswith(r"\provide") and self._macros.is_defined(name):
            return
        texts = {token.text for token in macro.body}
        if texts & _MACHINERY and not any(text != "$" and _opens_maths(text) for text in texts):
            self._macros.forget(name)
        else:
            name = name if name.startswith("\\") or not name.isalpha() else "\\" + name  # as MathJax allows
            is_global, is_renewal = command in (r"\gdef", r"\xdef"), command.lower().startswith(r"\renew")
            self._macros.define(name, macro, is_global=is_global, is_renewal=is_renewal)

    def _macro(self, command: str, stream: Stream) -> Macro:
        if command in _COMMANDS or command in _DOCUMENT_COMMANDS:
            parameters = _parameters(command, stream)
            return Macro(stream.argument(), parameters)
        if command in _DEFS:
            macro = _def(stream)
            is_eager = command in (r"\edef", r"\xdef")
            return replace(macro, body=self._expand(list(macro.body))) if is_eager else macro
        if command == r"\DeclareMathOperator":
            return Macro([*_built_in(latex(r"\operatorname{")), *stream.argument(), *latex("}")])
        if command in _OPERATORS:
            return _paired_delimiter(command, stream)
        stream.accept("=")
        stream.skip_blanks()
        meaning = [stream.take()] if command == r"\let" and stream else stream.argument()
        if text_of(meaning) in (r"\relax", r"\undefined", r"\@undefined"):
            return Macro(_built_in(meaning), is_fallback=True)
        return self._macros.get(text_of(meaning)) or Macro(_built_in(meaning))

    def _theorem(self, command: str, stream: Stream) -> None:
        """It is judged by the title that it prints."""
        options = text_of(stream.option() or [])
        name = stream.name()
        options += "," + text_of(stream.option() or [])
        if command == r"\declaretheorem":
            named = re.search(r"\b(?:name|title|heading) ?= ?([^,]*)", options)
            title = named[1] if named else name
        else:
            title = text_of(self._expand(stream.argument()))
            stream.option()
        self.kinds[name] = _printed_kind(title) or kind_of_environment(name) or Kind.THEOREM

    def _environment(self, name: str, parameters: list[Parameter], stream: Stream) -> None:
        begin, end = stream.argument(), stream.argument()
        opener, closer = rf"\begin{{{name}}}", rf"\end{{{name}}}"
        kind = _printed_kind(text_of(begin)) or kind_of_environment(name)
        if kind and not any(_opens_maths(token.text) for token in begin[-3:]):
            # Its own code only draws it. Its arguments become its title.
            self.kinds[name.rstrip("*")] = kind
            numbers = [n for n, p in enumerate(parameters, 1) if p.takes is not Takes.FLAG]
            title = " ".join(rf"\IfValueT{{#{number}}}{{#{number}}}" for number in numbers)
            begin = [*_built_in(latex(opener)), *latex(f"[{{{title}}}]" if parameters else "")]
            end = _built_in(latex(closer))
        else:
            begin, end = [*latex(r"\begingroup"), *begin], [*end, *latex(r"\endgroup")]
        self._macros.define(opener, Macro(begin, parameters))
        self._macros.define(closer, Macro(end))


def _printed_kind(code: str) -> Kind | None:
    """By the first capitalised word outside commands that is a title."""
    words = re.findall(r"(?<![\\\w@])[A-Z]\w+", code)
    return next((kind for word in words if (kind := kind_of_title(word))), None)


def _opens_maths(text: str) -> bool:
    return text in ("$", r"\[") or environment_of(text) in DISPLAYS


def _built_in(tokens: list[Token]) -> list[Token]:
    return [token._replace(depth=BUILT_IN) for token in tokens]


def _parameters(command: str, stream: Stream) -> list[Parameter]:
    if command in _DOCUMENT_COMMANDS or command in _DOCUMENT_ENVIRONMENTS:
        return _specified(Stream(stream.argument()))
    count, default = _count(stream), stream.option()
    if default is None:
        return [Parameter()] * count
    return [Parameter(Takes.OPTION, default=default), *[Parameter()] * (count - 1)]


def _count(stream: Stream) -> int:
    count = text_of(stream.option() or [])
    return int(count) if count in tuple("123456789") else 0


def _specified(letters: Stream) -> list[Parameter]:
    r"""The parameters of `\NewDocumentCommand`."""
    parameters = []
    while letters:
        letter = letters.take().text
        if letter in ("m", "v"):
            parameters.append(Parameter())
        elif letter in ("s", "t"):
            parameters.append(Parameter(Takes.FLAG, "*" if letter == "s" else letters.name()))
        elif letter in ("o", "O", "g", "G", "d", "D", "r", "R"):
            opener, closer = _BRACKETS.get(letter.lower()) or (letters.name(), letters.name())
            parameter = Parameter(Takes.OPTION, opener, closer)
            parameters.append(
                replace(parameter, default=letters.argument()) if letter.isupper() else parameter
            )
        elif letter == "e":
            marks = [mark.text for mark in letters.argument() if mark.text not in BLANKS]
            parameters += [Parameter(Takes.SCRIPT, mark) for mark in marks]
    return parameters


def _def(stream: Stream) -> Macro:
    pattern: list[str] = []
    while stream and stream.peek() != "{":
        pattern.append(stream.take().text)
    body = stream.argument()
    runs: list[list[str]] = [[]]  # what stands before the first parameter, and after each
    texts = iter(pattern)
    for text in texts:
        if text == "#":
            next(texts, None)
            runs.append([])
        elif text not in BLANKS:
            runs[-1].append(text)
    if any(len(run) > 1 for run in runs[1:]):
        reason = "a macro whose arguments end in several signs is not read"
        return Macro([token._replace(text=FAULT + reason) for token in latex("?")])
    parameters = [Parameter(Takes.UNTIL, closer=run[0]) if run else Parameter() for run in runs[1:]]
    return Macro(body, parameters, runs[0])


def _paired_delimiter(command: str, stream: Stream) -> Macro:
    has_body = command == r"\DeclarePairedDelimiterX"
    count = _count(stream) if has_body else 1
    opener, closer = stream.argument(), stream.argument()
    inside = stream.argument() if has_body else latex("#1")
    for position in range(1, len(inside)):  # the star and the size come before the author's arguments
        if inside[position - 1].text == "#" and inside[position].text in tuple("1234567"):
            inside[position] = inside[position]._replace(text=str(int(inside[position].text) + 2))
    inside = [token for token in inside if token.text != r"\delimsize"]
    body = [*latex(r"\left"), *opener, *latex(" "), *inside, *latex(r"\right"), *closer]
    return Macro(body, [*_STAR_AND_SIZE, *[Parameter()] * count])
