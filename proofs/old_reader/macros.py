"""A document's own macros."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from proofs.old_reader.conditionals import Conditionals
from proofs.old_reader.inputs import Inputs, NotLoaded
from proofs.old_reader.limits import MAX_EXPANSION, MAX_MACRO_DEPTH, DocumentError
from proofs.old_reader.tokens import Place, Stream, Token, fault, text_of, tokenise
from proofs.old_reader.vocabulary import DISPLAYS, LETTERS, PACKAGES, PREDEFINED, SECTIONS, SYMBOLS, commands

_NEW_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
# A style file may redraw these, but they keep their meaning.
_STRUCTURE = {*SECTIONS, *commands(r"item par label tag \ [ ] ( ) left right input text")}
_STRUCTURE |= {rf"\{end}{{{name}}}" for name in (*DISPLAYS, "document") for end in ("begin", "end")}
_BUILT_IN = -1  # the depth of a token that `\let` has tied to its built-in meaning


@dataclass(frozen=True)
class _Macro:
    body: list[Token]
    arity: int = 0
    default: list[Token] | None = None
    sized: bool = False  # a paired delimiter takes a star or a size first


class Macros:
    """Expands tokens, and learns each definition that it passes."""

    def __init__(self, folder: Path) -> None:
        self._inputs = Inputs(folder)
        self._macros: dict[str, _Macro] = {}
        self._replaced: list[dict[str, _Macro]] = []  # for each open environment
        self._conditionals = Conditionals()
        self._packages: set[Path] = set()
        self._produced = 0
        self.learn(PREDEFINED, Place("", 1))
        self._predefined = dict(self._macros)

    def learn(self, text: str, place: Place) -> None:
        self.expand(tokenise(text, place))

    def expand(self, tokens: list[Token]) -> list[Token]:
        return list(self._expand(Stream(tokens)))

    def _expand(self, stream: Stream) -> Iterator[Token]:
        while stream:
            token = stream.take()
            if token.text[0] == "%":
                yield from self._comment(token)
            elif token.text[0] != "\\":
                yield token
            elif token.text in self._macros and token.depth != _BUILT_IN:
                stream.put_back(self._call(token, stream))
            elif token.text in (r"\input", r"\include", r"\subfile"):
                name = stream.argument() if stream.next_text() == "{" else _bare_file_name(stream)
                yield from self._input(text_of(name).strip(), token.place)
            elif token.text in (r"\usepackage", r"\RequirePackage"):
                stream.option()
                for package in text_of(stream.argument()).split(","):
                    self._use(package.strip())
            elif self._conditionals.handles(token, stream):
                continue
            elif token.text == r"\endinput":
                return
            elif not self._define(token, stream):
                self._keep_scope(token.text)
                yield token

    def _keep_scope(self, text: str) -> None:
        """A macro that is redefined inside an environment has its old meaning after it."""
        if text.startswith(r"\begin{") and text != r"\begin{document}":
            self._replaced.append({})
        elif text.startswith(r"\end{") and self._replaced:
            self._macros.update(self._replaced.pop())

    def _comment(self, token: Token) -> Iterator[Token]:
        """A comment comes out between `%{` and `%}`, with the macros that hold where it stands."""
        inner = [t for t in tokenise(token.text.lstrip("% \t"), token.place) if t.text[0] != "%"]
        stream = Stream(inner)
        yield token._replace(text="%{")
        while stream:
            part = stream.take()
            if part.text in self._macros and part.depth != _BUILT_IN:
                stream.put_back(self._call(part, stream))
            else:
                yield part._replace(text="%" + part.text + "%")
        yield token._replace(text="%}")

    def _call(self, token: Token, stream: Stream) -> list[Token]:
        macro = self._macros[token.text]
        if token.depth >= MAX_MACRO_DEPTH:
            return [fault(f"the macro {token.text} is nested more than {MAX_MACRO_DEPTH} deep", token.place)]
        if macro.sized and not stream.accept("*"):
            stream.option()
        arguments = []
        if macro.default is not None:
            given = stream.option()
            arguments.append(_placed(macro.default, token) if given is None else given)
        arguments += [stream.argument() for _ in range(macro.arity - len(arguments))]
        result: list[Token] = []
        body = iter(_placed(macro.body, token))
        for part in body:
            if part.text == "#":
                part = next(body, part)
                if part.text in "123456789"[: len(arguments)]:
                    result += arguments[int(part.text) - 1]
                    self._spend(len(arguments[int(part.text) - 1]), token)
                    continue
            result.append(part)
        self._spend(len(macro.body) + 1, token)
        return result

    def _spend(self, count: int, token: Token) -> None:
        self._produced += count
        if self._produced > MAX_EXPANSION:
            raise DocumentError(
                f"line {token.place.line}: the macro {token.text} takes the document past the limit of "
                f"{MAX_EXPANSION:,} expanded tokens"
            )

    def _define(self, token: Token, stream: Stream) -> bool:
        """Learn a definition, if the token starts one."""
        command = token.text

        def written(text: str) -> list[Token]:
            return tokenise(text, token.place)

        if command in _NEW_COMMANDS:
            name, (arity, default) = _name(stream), _parameters(stream)
            macro = _Macro(stream.argument(), arity, default)
            is_taken = (
                name in SYMBOLS or name in LETTERS or self._macros.get(name) is not self._predefined.get(name)
            )
            if command == r"\providecommand" and is_taken:
                return True
        elif command in (r"\newenvironment", r"\renewenvironment"):
            name, (arity, default) = _name(stream), _parameters(stream)
            # The environment's own markers stay, as breaks in the prose.
            self._set(rf"\begin{{{name}}}", _Macro(written(r"\par ") + stream.argument(), arity, default))
            name, macro = rf"\end{{{name}}}", _Macro(stream.argument() + written(r"\par "))
        elif command in (r"\def", r"\gdef", r"\edef", r"\xdef"):
            name = _name(stream)
            parameters, body = text_of(stream.until("{")).strip(), stream.until("}")
            if not "#1#2#3#4#5#6#7#8#9".startswith(parameters):
                parameters, body = "", [fault(f"the macro {name} has delimited arguments", token.place)]
            macro = _Macro(body, len(parameters) // 2)
        elif command == r"\DeclareMathOperator":
            name = _name(stream)
            macro = _Macro([*written(r"\operatorname{"), *stream.argument(), *written("}")])
        elif command == r"\DeclarePairedDelimiter":
            name, opener, closer = _name(stream), stream.argument(), stream.argument()
            macro = _Macro([*written(r"\left"), *opener, *written(r" #1\right"), *closer], 1, sized=True)
        elif command == r"\let":
            name = _name(stream)
            stream.accept("=")
            meaning = [part._replace(depth=_BUILT_IN) for part in stream.argument()]
            macro = self._macros.get(text_of(meaning), _Macro(meaning))
        else:
            return False
        if self._replaced and name in self._macros and command not in (r"\gdef", r"\xdef"):
            self._replaced[-1].setdefault(name, self._macros[name])
        self._set(name, macro)
        return True

    def _set(self, name: str, macro: _Macro) -> None:
        if name not in _STRUCTURE:
            body = [token for token in macro.body if token.text[0] != "%"]
            self._macros[name] = _Macro(body, macro.arity, macro.default, macro.sized)

    def _input(self, name: str, place: Place) -> Iterator[Token]:
        try:
            with self._inputs.opened(self._inputs.find(name, ".tex")) as tokens:
                yield from self._expand(Stream(tokens))
        except NotLoaded as error:
            yield fault(f"\\input{{{name}}} was not read: {error}", place)

    def _use(self, package: str) -> None:
        """A package that lies beside the document is read, but only for its definitions."""
        try:
            path = self._inputs.find(f"{package}.sty", "")
            if path not in self._packages:
                self._packages.add(path)
                with self._inputs.opened(path) as tokens:
                    self.expand(tokens)
        except NotLoaded:
            self.learn(PACKAGES.get(package, ""), Place(package, 1))


def _placed(tokens: list[Token], call: Token) -> list[Token]:
    return [Token(t.text, call.place, t.depth if t.depth == _BUILT_IN else call.depth + 1) for t in tokens]


def _name(stream: Stream) -> str:
    stream.accept("*")
    return text_of(stream.argument()).strip()


def _parameters(stream: Stream) -> tuple[int, list[Token] | None]:
    count = text_of(stream.option() or []).strip()
    return int(count) if count in tuple("123456789") else 0, stream.option()


def _bare_file_name(stream: Stream) -> list[Token]:
    name = stream.argument()
    while len(stream.peek()) == 1 and not stream.peek().isspace():
        name.append(stream.take())
    return name
