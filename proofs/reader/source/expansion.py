"""TeX's mouth: it expands macros, learns definitions, and follows the files that are brought in."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from proofs.reader.source.conditionals import Conditionals
from proofs.reader.source.definitions import DEFINING, Definitions
from proofs.reader.source.files import Files, NotLoaded
from proofs.reader.source.inclusions import INCLUDING, Inclusion, inclusion_in, is_chapter
from proofs.reader.source.macros import Macros, latex
from proofs.reader.source.packages import FALLBACKS, PACKAGES
from proofs.reader.source.scanning import BLANKS, COMMENT, scan, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Source, Token
from proofs.reader.source.tree import Remark
from proofs.reader.source.vocabulary import ARITIES

_BEGIN, _END = r"\begin{document}", r"\end{document}"
_LOADING = (r"\usepackage", r"\RequirePackage", r"\documentclass", r"\LoadClass")
_LOOK_AHEAD = 200  # tokens


class _Reached(Exception):
    """A main file, read for its macros, has come to the document itself."""


class Expander:
    """One for each document. With `has_groups` off, as in MathJax, every definition is global."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.remarks: list[Remark] = []
        self.macros = Macros()
        self.definitions = Definitions(self.macros, self.expand_only)
        self.has_groups = False
        self._is_learning = False
        self._conditionals = Conditionals(self.macros, self.remarks)
        self._comments: dict[tuple[Source, int], list[Token]] = {}
        self._packages: set[Path] = set()
        self._in_preamble = False
        self.expand(latex(FALLBACKS))
        for name in re.findall(r"\\[\w@]+", FALLBACKS):
            if macro := self.macros.get(name):
                self.macros.define(name, replace(macro, is_fallback=True))

    def start_document(self) -> None:
        """What was read so far, to find macros, does not count towards the document's limits."""
        self.macros.start_document()
        self.files.reset_count()

    def expand(self, tokens: list[Token]) -> list[Token]:
        output: list[Token] = []
        self._run(Stream(tokens), output)
        return output

    def expand_file(self, source: Source, span: tuple[int, int] | None = None) -> list[Token]:
        """Of a preamble, only the comments with maths are kept."""
        tokens = scan(source, *span) if span else scan(source)
        outer = self._in_preamble
        self._in_preamble = outer or any(token.text == _BEGIN for token in tokens)
        try:
            return self.expand(tokens)
        finally:
            self._in_preamble = outer and self._in_preamble

    def learn(self, source: Source, *, preamble_only: bool = False) -> None:
        """Read a file for its definitions alone, up to where it brings in the document itself."""
        tokens = scan(source)
        if preamble_only:
            tokens = list(takewhile(lambda token: token.text != _BEGIN, tokens))
        outer, remarks = (self._in_preamble, self._is_learning), len(self.remarks)
        self._in_preamble = self._is_learning = True
        try:
            with suppress(_Reached):
                self.expand(tokens)
        finally:
            self._in_preamble, self._is_learning = outer
            del self.remarks[remarks:]

    def expand_only(self, tokens: list[Token]) -> list[Token]:
        """Expand macros, and act on nothing else."""
        output, stream = [], Stream(tokens)
        while stream:
            token = stream.take()
            if macro := self.macros.meaning(token):
                stream.put_back(self.macros.call(token, macro, stream))
            elif not (token.is_expanded and self._conditionals.handles(token, stream)):
                output.append(token)
        return output

    def comment(self, token: Token) -> list[Token]:
        """What a comment says, with the macros that held where it stands."""
        return self._comments.get((token.source, token.start), [])

    def _run(self, stream: Stream, output: list[Token]) -> None:
        while stream:
            token = stream.take()
            text = token.text
            if text == COMMENT:
                if not self._is_learning and (self._keep_comment(token) or not self._in_preamble):
                    output.append(token)
            elif text in (_END, r"\endinput"):
                return
            elif text[0] != "\\" or not self._acts_on(token, stream, output):
                self._keep_scope(text)
                if not self._in_preamble and text not in (r"\begingroup", r"\endgroup"):
                    output.append(token)

    def _acts_on(self, token: Token, stream: Stream, output: list[Token]) -> bool:
        text = token.text
        if macro := self.macros.meaning(token):
            stream.put_back(self.macros.call(token, macro, stream))
        elif text in DEFINING:
            self.definitions.learn(text, stream)
        elif text in INCLUDING:
            output += self._include(inclusion_in(token, stream, self.expand_only), stream)
        elif text in _LOADING:
            self._load(token, stream)
        elif text == _BEGIN:
            self._in_preamble = self._is_learning
        elif text == r"\expandafter":
            self._expand_after(stream)
        elif text == r"\csname":
            name = text_of(self.expand_only(stream.until(r"\endcsname")))
            stream.put_back([token._replace(text="\\" + name)])
        elif text in ARITIES:
            self._brace_arguments(ARITIES[text], stream)
            return False
        else:
            self._conditionals.hidden_is_text = not self._in_preamble
            return self._conditionals.handles(token, stream)
        return True

    def _keep_scope(self, text: str) -> None:
        if not self.has_groups:
            return
        if text in ("{", r"\begingroup") or text.startswith(r"\begin{"):
            self.macros.open_group()
        elif text in ("}", r"\endgroup") or text.startswith(r"\end{"):
            self.macros.close_group()

    def _keep_comment(self, token: Token) -> bool:
        """Says whether it has maths, without which a comment among definitions is only about them."""
        written = token.source.text[token.start : token.end]
        inner = scan(token.source, token.end - len(written.lstrip("% \t")), token.end)
        self._comments[token.source, token.start] = self.expand_only([t for t in inner if t.text != COMMENT])
        return self._has_maths(token)

    def _has_maths(self, comment: Token) -> bool:
        return any(token.text in ("$", r"\(") for token in self.comment(comment))

    def _expand_after(self, stream: Stream) -> None:
        held = []
        while stream:
            held.append(stream.take())
            if stream.peek() != r"\expandafter":
                break
            stream.take()
        if stream:
            token = stream.take()
            if token.text in INCLUDING or not self._acts_on(token, stream, []):
                stream.put_back([token])
        stream.put_back(held)

    def _brace_arguments(self, count: int, stream: Stream) -> None:
        r"""In `\frac\a\b`, each macro is a whole argument, however many tokens it stands for."""
        depth = 0
        bare: list[int] = []
        for position, token in enumerate(stream.ahead(_LOOK_AHEAD)):
            depth += (token.text == "{") - (token.text == "}")
            if depth == 0 and token.text not in BLANKS:
                macro = self.macros.meaning(token)
                if (
                    macro
                    and not macro.parameters
                    and len(macro.body) > 1
                    and macro.body[-1].text not in ARITIES
                ):
                    bare.append(position)
                count -= 1
            if count == 0 or depth < 0:
                break
        if bare:
            tokens = [stream.take() for _ in range(bare[-1] + 1)]
            for position in reversed(bare):
                token = tokens[position]
                tokens[position : position + 1] = [token._replace(text="{"), token, token._replace(text="}")]
            stream.put_back(tokens)

    def _include(self, inclusion: Inclusion, stream: Stream) -> list[Token]:
        self.files.count_request()
        is_error = not self._in_preamble and self.has_groups and is_chapter(inclusion.name)
        try:
            path = inclusion.find(self.files, may_have_moved=self._in_preamble)
        except NotLoaded as error:
            stream.put_back(inclusion.otherwise or [])
            if inclusion.otherwise is None:
                self._remark(inclusion, error, is_error)
            return []
        stream.put_back(inclusion.then)
        if not inclusion.reads:
            return []
        if self._is_learning and path.resolve() == self.files.document.resolve():
            raise _Reached
        try:
            with self.files.opened(path, path.parent if inclusion.moves else None) as source:
                tokens = self.expand_file(source)
        except NotLoaded as error:
            self._remark(inclusion, error, is_error)
            return []
        if all(token.text in BLANKS for token in tokens):  # a file of macros
            return [token for token in tokens if token.text == COMMENT and self._has_maths(token)]
        return tokens

    def _remark(self, inclusion: Inclusion, reason: NotLoaded, is_error: bool) -> None:
        message = f"{inclusion.command.text}{{{inclusion.name}}} was not read: {reason}"
        self.remarks.append(Remark(inclusion.command.place, message, is_error))

    def _load(self, token: Token, stream: Stream) -> None:
        """A package or class that lies in the project is read, but only for its definitions."""
        options = text_of(stream.option() or [])
        suffix = ".cls" if token.text in (r"\documentclass", r"\LoadClass") else ".sty"
        for name in map(str.strip, stream.name().split(",")):
            self.files.count_request()
            try:
                path = self.files.find(options, ("", ".tex")) if name == "subfiles" and options else None
                path = path or self.files.find(name + suffix)
            except NotLoaded as error:
                self.expand(latex(PACKAGES.get(name, "")))
                if "/" in name:
                    self.remarks.append(Remark(token.place, f"{token.text}{{{name}}} was not read: {error}"))
                continue
            if path.resolve() not in self._packages:
                self._packages.add(path.resolve())
                base = path.parent if name == "subfiles" else None
                with suppress(NotLoaded), self.files.opened(path, base) as source:
                    self.learn(source, preamble_only=True)
