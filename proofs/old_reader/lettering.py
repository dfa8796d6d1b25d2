"""The signs for letters and words: under a font or an accent, in text, or not known."""

import re
from collections.abc import Callable, Iterator

from proofs.old_reader import vocabulary as words
from proofs.old_reader.outline import Sign, outline, shown
from proofs.old_reader.tokens import Stream, Token, reason_of, text_of

Scan = Callable[[list[Token], str | None], list[Sign]]  # in a font, or else in the present one


def lettering(token: Token, tokens: list[Token], scan: Scan) -> Iterator[Sign]:
    tokens = _without_inner_styles(tokens) if token.text not in words.FONTS else tokens
    command, text = token.text, text_of(tokens)
    word = re.sub(r"\\[,;!]| " if command in words.WORDS else "^ +| +$", "", text)
    if word in words.OPERATOR_WORDS and command != r"\mathbb":
        yield Sign("OPERATOR", words.OPERATOR_WORDS[word], token.place, f"{command}{{{word}}}")
    elif word in words.UNSUPPORTED and word.isalpha():
        yield not_read(word, token)._replace(shown=f"{command}{{{word}}}")
    elif command in (r"\mathsf", r"\mathtt") and len(word) > 2 and word.isalpha():
        yield letter(f"{command}{{{word}}}", token)
    elif command in words.FONTS and not (command == r"\textbf" and len(word) > 1):
        yield from scan(tokens, words.FONTS[command])
    elif command in words.WORDS and re.fullmatch(r"[A-Za-z][A-Za-z\d-]*", word):
        if command == r"\mathit" and len(word) == 1:
            yield letter(word, token)
        elif word in ("for", "forall", "if", "and", "or", "where", "when"):
            yield Sign("TEXT", f" {word} ", token.place, f"{command}{{{word}}}")
        else:
            yield letter(f"{command}{{{word}}}", token)
    elif command in words.WORDS and not re.search(r"[A-Za-z]{2}", re.sub(r"\\[A-Za-z]+", "", text)):
        yield from scan(tokens, r"\mathrm")
    else:
        yield from _prose(token, tokens, scan)


def _prose(token: Token, tokens: list[Token], scan: Scan) -> Iterator[Sign]:
    stream = Stream([t._replace(text="$") if t.text in (r"\(", r"\)") else t for t in tokens])
    while stream:
        prose = re.sub(r"~|\\[ ,;]", " ", text_of(stream.until("$")))
        if prose.strip() in (".", ","):
            yield Sign(*words.SYMBOLS[prose.strip()], token.place, prose)
        elif prose.strip():
            yield Sign("TEXT", prose, token.place, rf"\text{{{prose}}}")
        yield from scan(stream.until("$"), None)


def accented(token: Token, inner: list[Sign]) -> Iterator[Sign]:
    outside = [part.kind for part in outline(inner)]
    if outside in (["NAME"], ["NAME", "SUB", "BEGIN"]) or (outside == ["TEXT"] and inner[0].text.isalpha()):
        name = f"{words.ACCENTS[token.text]}{{{inner[0].shown.strip()}}}"
        yield from (Sign("NAME", name, token.place, name), *inner[1:])
    elif shown(inner) == "0" and token.text == r"\vec":
        yield from inner
    else:
        written = f"{token.text}{{{shown(inner)}}}"
        yield unknown(f"an accent is read only on a name, unlike {written}", token)._replace(shown=written)


def letter(name: str, token: Token) -> Sign:
    if name in words.UNSUPPORTED:
        return not_read(name, token)._replace(shown=name)
    operator = words.OPERATOR_LETTERS.get(name)
    return Sign("OPERATOR" if operator else "NAME", operator or name, token.place, name)


def _without_inner_styles(tokens: list[Token]) -> list[Token]:
    """The word of `\\text{\\textup{word}}`."""
    stream = Stream(tokens)
    if stream.peek() not in words.TEXTS:
        return tokens
    stream.take()
    inner = stream.argument()
    return tokens if stream else inner


def unknown(reason: str, token: Token) -> Sign:
    return Sign("UNKNOWN", reason, token.place, "" if reason_of(token) else token.text)


def not_read(name: str, token: Token) -> Sign:
    kind = words.UNSUPPORTED.get(name)
    return unknown(f"{kind} are not read" if kind else f"unknown notation {token.text}", token)
