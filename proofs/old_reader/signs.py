"""From a formula's tokens to its signs: decoration goes, names become whole, and arguments explicit."""

import re
from collections.abc import Iterator
from functools import cache

from proofs.old_reader import vocabulary as words
from proofs.old_reader.lettering import accented, letter, lettering, not_read, unknown
from proofs.old_reader.limits import MAX_DISPLAY_TOKENS, MAX_NESTING
from proofs.old_reader.outline import Sign, has, outline, shown
from proofs.old_reader.tokens import Place, Stream, Token, is_blank, reason_of, text_of, tokenise
from proofs.old_reader.wording import condition_over

_DEFINING = re.compile(r"\W*(\\\w+\W+)*?(def|\\Delta|\\triangle)\W*")
_LENGTH = re.compile(r"\[[-\d. ]*(pt|em|ex|mm|cm|in|px|\\[a-z]+) ?\]")


def signs_of(tokens: list[Token]) -> list[Sign]:
    if len(tokens) > MAX_DISPLAY_TOKENS:
        return unreadable(f"a display has more than {MAX_DISPLAY_TOKENS:,} characters", tokens[0].place)
    return _signs(tokens, "", 0)


def unreadable(reason: str, place: Place) -> list[Sign]:
    """What stands for a formula whose steps cannot even be told apart: one unread step."""
    side = Sign("UNKNOWN", reason, place, "")
    return [side, Sign("RELATION", "=", place, ""), side]


def _signs(tokens: list[Token], font: str, depth: int) -> list[Sign]:
    if depth > MAX_NESTING and tokens:
        return [unknown(f"braces are nested more than {MAX_NESTING} deep", tokens[0])]
    return _Scanner(Stream(tokens), font, depth).scan()


@cache
def _as_latex(character: str) -> str:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    latex = get_builtin_uni2latex_dict().get(ord(character), "")
    return str(re.sub(r"^\\ensuremath\{(.*)\}$", r"\1", latex))


class _Scanner:
    def __init__(self, stream: Stream, font: str, depth: int) -> None:
        self.stream, self.font, self.depth = stream, font, depth
        self.signs: list[Sign] = []

    def scan(self) -> list[Sign]:
        spaced = False
        while self.stream:
            token = self.stream.take()
            found = [] if is_blank(token) else list(self._read(token))
            if found and (spaced or (self.signs and _would_merge(self.signs[-1], found[0]))):
                found[0] = found[0]._replace(shown=" " + found[0].shown)
            self.signs += found
            spaced = not found
        return self.signs

    def _inner(self, tokens: list[Token], font: str | None = None) -> list[Sign]:
        return _signs(tokens, self.font if font is None else font, self.depth + 1)

    def _read(self, token: Token) -> Iterator[Sign]:
        text, stream = token.text, self.stream

        def sign(kind: str, meaning: str = text, written: str | None = None) -> Sign:
            return Sign(kind, meaning, token.place, meaning if written is None else written)

        if reason := reason_of(token):
            yield unknown(reason, token)
        elif _is_digit(text) or (text == "." and _is_digit(stream.peek())):
            yield self._number(token)
        elif (text.isascii() and text.isalpha()) or text in words.LETTERS:
            yield letter(f"{self.font}{{{text}}}" if self.font else text, token)
        elif text in ("^", "_"):
            yield from self._script(token)
        elif text == "{":
            yield from self._group(token, self._inner(stream.until("}")))
        elif text == "." and stream.peek() == ".":
            while stream.peek() == ".":
                stream.take()
            yield sign("DOTS", r"\dots", "...")
        elif text in (":", r"\not") and stream.accept("="):
            yield sign("RELATION", ":=" if text == ":" else r"\ne")
        elif text == r"\not" and stream.accept(r"\in"):
            yield sign("RELATION", r"\notin")
        elif text in words.SIZES:
            yield from self._sized(token)
        elif text in words.SYMBOLS:
            kind, meaning = words.SYMBOLS[text]
            if kind == "ROW":
                self._skip_row_options()
            elif kind == "BAR" and text[1:2] in ("l", "r"):
                kind = "OPEN" if text[1] == "l" else "CLOSE"
            yield sign(kind, meaning, " " if kind in ("ROW", "COLUMN") else text)
        elif text in words.FRACTIONS:
            yield sign("FRAC", r"\frac")
            yield from self._argument(token)
            yield from self._last_argument(token)
        elif text == r"\sqrt":
            yield sign("SQRT") if stream.option() is None else unknown("only square roots are read", token)
            yield from self._last_argument(token)
        elif text.startswith((r"\begin{", r"\end{")):
            yield from self._environment(token)
        elif not text.isascii() and len(text) == 1 and _as_latex(text).isascii() and _as_latex(text):
            stream.put_back(tokenise(_as_latex(text), token.place))
        else:
            yield from self._styled(token)

    def _styled(self, token: Token) -> Iterator[Sign]:
        text, stream = token.text, self.stream
        if text == r"\tag":
            stream.accept("*")
            note = text_of(stream.argument())
            if len(note) > 1 and (doubt := condition_over(note)):
                yield Sign("GAP", text, token.place, " ", doubt)
        elif text in words.SMALL_GAPS and stream.next_text() in words.SMALL_GAPS:
            yield Sign("GAP", text, token.place, " ")
        elif text in words.IGNORED or text in words.GAPS:
            if count := words.IGNORED.get(text, text == r"\hspace"):
                stream.accept("*")
                stream.option()
            for _ in range(count):
                stream.argument()
            if text in words.GAPS:
                yield Sign("GAP", text, token.place, " ")
        elif text in words.FONT_SWITCHES:
            rest = [token._replace(text=words.FONT_SWITCHES[text]), token._replace(text="{")]
            stream.put_back([*rest, *stream.until("}"), token._replace(text="}")])
        elif text in words.INTERTEXTS:
            row = Sign("ROW", r"\\", token.place, " ")
            yield from (row, Sign("TEXT", f" {text_of(stream.argument())} ", token.place, ""), row)
        elif text in words.TEXTS or text in words.WORDS or text in words.FONTS:
            stream.accept("*")
            yield from lettering(token, stream.argument(), self._inner)
        elif text in words.ACCENTS:
            yield from accented(token, self._inner(self._argument_tokens()))
        elif text in words.WRAPPERS:
            yield from self._wrapped(token)
        elif text in (r"\ref", r"\eqref", r"\cref", r"\cite"):
            yield Sign("TEXT", f" ({text_of(stream.argument())}) ", token.place, "")
        else:
            yield not_read(text, token)
            while text[0] == "\\" and stream.peek() == "{":
                yield from self._argument(token)

    def _number(self, token: Token) -> Sign:
        digits = [token.text]
        while _is_digit(self.stream.peek()) or (self.stream.peek() == "." and "." not in digits):
            following = self.stream.take()
            if following.text == "." and not _is_digit(self.stream.peek()):
                self.stream.put_back([following])
                break
            digits.append(following.text)
        text = "".join(digits)
        if self.font and text == "1":
            return letter(f"{self.font}{{1}}", token)
        return Sign("NUMBER", text, token.place, text)

    def _argument(self, token: Token) -> list[Sign]:
        """An argument between BEGIN and END, whether or not it was written in braces."""
        braced = self.stream.next_text() == "{"
        inner = self._inner(self._argument_tokens())
        braced |= len(inner) > 1 or not shown(inner).isdigit()
        begin, end = (Sign(k, b, token.place, b * braced) for k, b in (("BEGIN", "{"), ("END", "}")))
        return [begin, *inner, end]

    def _last_argument(self, token: Token) -> list[Sign]:
        if re.match(r" ?\d\d", self.stream.ahead(3)):
            return [_unbraced_number(token)]
        return self._argument(token)

    def _argument_tokens(self) -> list[Token]:
        """As in `x_\\text{max}` and `x^\\frac12`, some commands bring their own arguments."""
        braced = self.stream.next_text() == "{"
        tokens = self.stream.argument()
        styles = (words.FONTS, words.TEXTS, words.WORDS, words.ACCENTS)
        if not braced and tokens:
            command = tokens[0]
            opener, closer = (command._replace(text=brace) for brace in "{}")
            for _ in range(2 if command.text in words.FRACTIONS else any(command.text in s for s in styles)):
                tokens += [opener, *self.stream.argument(), closer]
        return tokens

    def _script(self, token: Token) -> Iterator[Sign]:
        stream, raised = self.stream, token.text == "^"
        braced = stream.next_text() == "{"
        tokens = self._argument_tokens()
        solid = [part for part in tokens if not is_blank(part)]
        if not braced and _is_digit(text_of(tokens)) and _is_digit(stream.peek()):
            yield _unbraced_number(token)
        marks = {"*": "^*", r"\ast": "^*", r"\star": r"^\star", r"\prime": "'"}
        while raised and solid and solid[0].text in marks:
            mark = marks[solid.pop(0).text]
            yield Sign("PRIME", mark, token.place, mark)
            if not (tokens := solid):
                return
        inner = self._inner(tokens, "" if self.font else None)
        if inner and inner[0].kind in ("RELATION", "SIGN", "TIMES", "OPERATOR") and _is_label(inner):
            inner = [Sign("NAME", "".join(sign.text for sign in inner), token.place, shown(inner))]
        braced |= len(inner) > 1
        yield Sign("SUP" if raised else "SUB", token.text, token.place, token.text)
        yield Sign("BEGIN", "{", token.place, "{" * braced)
        yield from (sign._replace(kind="COMMA", shown=",") if sign.kind == "ROW" else sign for sign in inner)
        yield Sign("END", "}", token.place, "}" * braced)

    def _group(self, token: Token, inner: list[Sign]) -> list[Sign]:
        """Braces that do not show. Where they hold a step or its layout they are dropped."""
        if not inner and self.stream.next_text() in ("^", "_"):
            return [unknown("an index or exponent stands on nothing", token)]
        if len(inner) < 2 or has(outline(inner), "RELATION", "COLUMN", "ROW"):
            return inner
        if self.signs and self.signs[-1].text == r"\exp" and inner[0].kind != "OPEN":
            return [Sign("OPEN", "(", token.place, "{"), *inner, Sign("CLOSE", ")", token.place, "}")]
        return [Sign("GROUP", "{", token.place, "{"), *inner, Sign("ENDGROUP", "}", token.place, "}")]

    def _sized(self, token: Token) -> Iterator[Sign]:
        side, delimiter = words.SIZES[token.text], text_of(self.stream.argument())
        if delimiter == ".":
            return
        delimiter = {"<": r"\langle", ">": r"\rangle"}.get(delimiter, delimiter)
        for sign in self._inner(tokenise(delimiter, token.place)):
            kind = {"l": "OPEN", "r": "CLOSE"}.get(side, "BAR") if sign.kind == "BAR" else sign.kind
            yield sign._replace(kind=kind, note=token.text)

    def _skip_row_options(self) -> None:
        if self.stream.peek() == "*":
            self.stream.take()
        if _LENGTH.match(self.stream.ahead(12)):
            self.stream.option()

    def _environment(self, token: Token) -> Iterator[Sign]:
        name = token.text.partition("{")[2][:-1]
        begins = token.text.startswith(r"\begin")
        starts_a_row = not self.signs or self.signs[-1].kind in ("ROW", "COLUMN", "GAP")
        if begins and (name not in words.LAYOUTS or (name == "array" and not starts_a_row)):
            inner = [words.SYMBOLS.get(part.text, ("", "")) for part in self.stream.until(rf"\end{{{name}}}")]
            hidden = next((text for kind, text in inner if kind == "RELATION"), "")
            yield not_read(name, token)._replace(shown=rf"{token.text} \dots \end{{{name}}}", note=hidden)
        elif begins:
            if self.stream.ahead(3) in ("[t]", "[b]", "[c]") or words.LAYOUTS[name]:
                self.stream.option()
            for _ in range(words.LAYOUTS[name]):
                self.stream.argument()

    def _wrapped(self, token: Token) -> Iterator[Sign]:
        stream = self.stream
        if token.text == r"\textcolor":
            stream.option()
        notes = [stream.argument() for _ in range(words.WRAPPERS[token.text])]
        inner = self._inner(self._argument_tokens())
        if token.text in (r"\underbrace", r"\overbrace") and (stream.accept("_") or stream.accept("^")):
            self._argument_tokens()
        kinds = [sign.kind for sign in inner]
        if token.text in (r"\overset", r"\underset", r"\stackrel"):
            note = text_of(notes[0])
            if kinds == ["RELATION"]:
                defines = inner[0].text == "=" and _DEFINING.fullmatch(note[:60])
                yield inner[0]._replace(text=":=" if defines else inner[0].text, note=note)
                return
            if kinds == ["OPERATOR"]:
                script = token._replace(text="_" if token.text == r"\underset" else "^")
                stream.put_back([script, token._replace(text="{"), *notes[0], token._replace(text="}")])
            elif not re.match(r"\s*\\text", note):
                yield unknown(f"{token.text} is read only on a relation, or with words", token)
        yield from self._group(token, inner)


def _would_merge(first: Sign, second: Sign) -> bool:
    return second.shown[:1].isalpha() and bool(re.search(r"\\[A-Za-z]+$", first.shown[-30:]))


def _unbraced_number(token: Token) -> Sign:
    return unknown(f"only one digit follows {token.text}: put the whole number in braces", token)


def _is_digit(text: str) -> bool:
    return len(text) == 1 and "0" <= text <= "9"


def _is_label(signs: list[Sign]) -> bool:
    """Scripts such as those of `x^+`, `\\lambda_{\\max}`, `x^{\\odot 2}` and `\\mathbb{R}_{>0}`."""
    texts = [sign.text for sign in signs]
    is_entrywise_power = texts[0] == words.ENTRYWISE and texts[1:] in (["2"], ["3"], ["4"])
    return len(signs) == 1 or is_entrywise_power or texts in (["+", "+"], [">", "0"], [r"\ge", "0"])
