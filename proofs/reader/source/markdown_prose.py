"""The running text of a Markdown page: words, maths, references and comments.

Maths is found before any other markup, as notebooks do, because a formula's line may well start with
`-`, `+` or `>`.
"""

import html
import re
from dataclasses import replace

from proofs.reader.source.draft import EMPHASIS, OTHER, Draft, Words, comment_of
from proofs.reader.source.expansion import Expander
from proofs.reader.source.markdown_maths import is_within_a_line, labelled, maths_in
from proofs.reader.source.scanning import scan
from proofs.reader.source.settings import definition_end, learn_settings
from proofs.reader.source.tokens import Source
from proofs.reader.source.tree import UNCHECKED_FOOTNOTE, Formula, Look, Reference, Remark, Span
from proofs.reader.source.vocabulary import LAYOUTS

_ENVIRONMENTS = "|".join([*LAYOUTS, "array", "cases", "[pbv]?matrix"])
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_MARKUP = re.compile(
    rf"""(?P<line>\n)
      | (?P<comment><!--|\{{/\*)
      | (?P<hidden>\{{%-?\s*(?P<liquid>comment|highlight|katex(?!mm)|latex|math|m)\b
          | <(?P<element>script|style|pre|code|del|s|strike|svg)\b(?=[ >]))
      | (?P<display>\$\$ | \{{\$\$\}} | \\\\?\[ | \\begin\{{(?P<environment>(?:{_ENVIRONMENTS})\*?)\}})
      | (?P<definition>\\(?:(?:re)?newcommand|providecommand|g?def|let|Declare\w+|input|usepackage)\b)
      | \{{math\}}`(?P<role>[^`]{{1,2000}}+)` | \$`(?P<quoted>[^`$]{{1,2000}}+)`\$
      | \\\\?\((?P<round>(?:(?!\\\\?[()]).){{1,2000}}+)\\\\?\)
      | (?:\{{(?:eq|ref|numref|prf:ref)\}}`|\\(?:eq)?ref\{{|\\@ref\(|\[?@(?=eq-)|\[\]\(\#)
        (?P<reference>[\w:-]{{1,100}}+(?:[. ][\w:-]{{1,50}}+(?=[`}}]))?)[`}})\]]?
      | (?P<other>(?:\{{[\w:-]{{1,30}}\}})?(?<!`)(?P<ticks>`{{1,3}})(?!`){_IN_PARAGRAPH}{{1,1000}}?(?P=ticks)
          | !\[[^\[\]]{{0,1000}}+\]\([^()\n]{{0,2000}}+\) | \[@[^\[\]]{{1,300}}+\] | <img\b[^<>]{{0,2000}}+>
          | <?https?://[^\s<>$)]{{1,2000}}+>? | \{{%\s*cite\b[^%]{{0,300}}+%\}}
          | \\cite[pt]?\{{[^{{}}]{{1,300}}+\}})
      | (?P<price>\$(?=\d[^$]{{0,300}}\s\$[^\s.,;:)]))
      | \$(?P<inline>(?:\\text\{{[^{{}}\n]{{0,200}}+\}}|[^$\\\n]|\\.|\n(?![ \t>]*\n)){{1,2000}}+)\$(?!\d)
      | \\(?P<escape>[^\w\s]|_)
      | (?P<emphasis>\*{{1,3}}(?=\S)|(?<=\S)\*{{1,3}}|(?<!\w)_{{1,3}}(?=\S)|(?<=\S)_{{1,3}}(?!\w)
          | </?(?:b|i|u|em|strong)>)
      | \\(?:textbf|textit|emph)\{{(?P<stressed>[^{{}}$]{{1,200}}+)\}}
      | (?P<entity>&\#?\w{{1,9}};) | (?P<cell>\|) | (?P<break><br\s?/?>)
      | \[(?=[^\[\]]{{0,500}}+\][({{]) | \]\((?:[^()\n]|\([^()\n]{{0,200}}+\)){{0,2000}}+\) | \](?=\{{[.\#])
      | </?[a-zA-Z][\w-]{{0,30}}+(?:\s[^<>$]{{0,2000}}+)?/?> | \{{[\#.:][^{{}}\n]{{0,300}}+\}}
      | \{{%[^%]{{0,1000}}+%\}} | \{{\{{[^{{}}$]{{0,300}}+\}}\}} | ~~[^\s~][^~]{{0,2000}}+~~
      | \[(?:\^|!(?=[A-Z]))[^\[\]\s]{{1,50}}+\] | \^\[(?:[^\[\]]|\[[^\[\]]{{0,200}}+\]){{0,2000}}+\]""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"<!--": "-->", "{/*": "*/}", "$$": "$$", "{$$}": "{/$$}", r"\[": r"\]", r"\\[": r"\\]"}
_RUNS_ON = re.compile(r"\n#{1,6} |\n[ \t]*\n[^$\\\n]*\$")  # a heading, or a paragraph with inline maths
_LABEL = re.compile(r"[ \t]*(?:\n?\{#(?P<quarto>[\w:-]+)[^{}\n]*\}|\((?P<myst>[\w:-]+)\)(?=[ \t]*(?:\n|\Z)))")
_ESCAPED_BRACKETS = re.compile(r"[\w ,.'-]*")  # pandoc writes "[12]" as "\[12\]"
_PICTURE_NAME = re.compile(r"""\A!\[([^\]]+)|\]\(([^\s)]+)|\b(?:alt|src)=["']([^"']+)""")
_CITED = re.compile(r"(?:\[@|\{%\s*cite\s*|\\cite\w?\{)(.*?)\s*(?:\]|%?\})", re.DOTALL)


class Prose:
    def __init__(self, source: Source, expander: Expander, draft: Draft, *, is_kramdown: bool) -> None:
        self._source, self._text = source, source.text
        self._expander, self._draft = expander, draft
        self._is_kramdown = is_kramdown
        self._found: dict[str, int] = {}  # where each closer was last found, so that no search is repeated
        self._next_break = (-1, -1)
        self._in_comment = False
        self.quotes = 0  # how many `>` start each line

    def read_line(self, position: int, limit: int | None = None, *, is_row: bool = False) -> int:
        """Read to the end of the line, or of a table's cell. Maths may carry that on to a later line."""
        limit = len(self._text) if limit is None else limit
        while position < limit:
            found = _MARKUP.search(self._text, position, limit)
            self._say(self._text[position : found.start() if found else limit], position)
            if not found:
                break
            if found["line"] or (found["cell"] and is_row):
                self._say("\n", found.start())
                return found.end()
            position = self._read(found, limit)
        return max(position, limit)

    def _say(self, words: str, position: int, shown: Span | None = None) -> None:
        if words:
            self._draft.add(Words(words, self._source, position, shown))

    def _read(self, found: re.Match[str], limit: int) -> int:
        start = found.start()
        if found["comment"]:
            return self._comment(found, limit)
        if found["display"]:
            return self._display(found, limit)
        if found["hidden"]:
            return self._enclosed(found, limit)
        if found["definition"]:
            end = definition_end(self._text, start, limit)
            self._expander.expand(scan(self._source, start, end))
            return end
        if group := next((name for name in ("inline", "round", "quoted", "role") if found[name]), None):
            self.add(self.maths(found.span(group), start, is_displayed=False))
        elif found["reference"]:
            self._draft.add(Reference(found["reference"], self._source.place(start)))
        else:
            if found[0].startswith("^[") and "$$" in found[0]:
                self._expander.remarks.append(Remark(self._source.place(start), UNCHECKED_FOOTNOTE))
            self._say(_words_for(found), start, _shown_for(found))
        return found.end()

    def _enclosed(self, found: re.Match[str], limit: int) -> int:
        """An element or a Liquid block whose content is not prose."""
        liquid, element = found["liquid"], found["element"]
        tag_end = "%}" if liquid else ">"
        closer = f"end{liquid}" if liquid else f"</{element}"
        if liquid == "m":
            closer = "em %}" if " " in found[0] else "em%}"
        end = self._find(closer, found.end(), limit)
        start = self._find(tag_end, found.end(), end) + len(tag_end)
        if end < 0 or start < found.end():
            return found.end()
        tag = self._text[found.start() : start]
        if liquid in ("katex", "latex", "math", "m") or "math/tex" in tag:
            stop = max(self._text.rfind("{%", start, end), start) if liquid else end
            self.add(
                self.maths((start, stop), found.start(), is_displayed="display" in tag or liquid == "math")
            )
        elif element == "script":
            learn_settings(self._text[start:end], self._expander)
        elif element == "code":
            self._say(OTHER, found.start(), Span(html.unescape(self._text[start:end]), Look.CODE))
        return self._find(tag_end[-1], end, limit) + 1 or limit

    def maths(self, span: tuple[int, int], opener: int, *, is_displayed: bool) -> Formula:
        return maths_in(
            self._source, span, self._expander, opener=opener, is_displayed=is_displayed, quotes=self.quotes
        )

    def add(self, formula: Formula) -> None:
        texts = [token.text for token in formula.tokens]
        if texts[:1] in ([r"\eqref"], [r"\ref"]) and texts.count("}") == 1 and texts[-1] == "}":
            self._draft.add(Reference("".join(texts[2:-1]), formula.place))
        elif texts or formula.fault:
            self._draft.add(formula)
        else:
            self._draft.count_formula()

    def _find(self, closer: str, position: int, limit: int) -> int:
        if -1 < self._found.get(closer, 0) <= position:
            self._found[closer] = self._text.find(closer, position)
        return self._found[closer] if self._found[closer] < limit else -1

    def _runs_on(self, position: int, end: int) -> bool:
        """Whether a display would take in a heading or a paragraph, so that its closer is another's."""
        if self._next_break[0] < position:
            found = _RUNS_ON.search(self._text, position)
            self._next_break = found.span() if found else (len(self._text), len(self._text) + 1)
        return self._next_break[1] <= end

    def _display(self, found: re.Match[str], limit: int) -> int:
        start, opener = found.start(), found[0]
        closer = _CLOSERS.get(opener) or rf"\end{{{found['environment']}}}"
        end = self._find(closer, found.end(), limit)
        is_closed = end >= 0 and not self._runs_on(found.end(), end)
        if opener == r"\[" and is_closed and _ESCAPED_BRACKETS.fullmatch(self._text, found.end(), end):
            self._say("[", start)
            return found.end()
        if not is_closed:
            place, fault = self._source.place(start), f"{opener} is not closed"
            self._draft.add(Formula(tuple(scan(self._source, *found.span())), True, place, fault=fault))
            if not self._in_comment:
                self._expander.remarks.append(Remark(place, fault))
            return found.end()
        after = end + len(closer)
        formula = self.maths(
            (start, after) if found["environment"] else (found.end(), end), start, is_displayed=True
        )
        may_be_inline = opener == "{$$}" or (opener == "$$" and self._is_kramdown)  # Leanpub and Jekyll
        if may_be_inline and self._is_inline(formula, start, after):
            formula = replace(formula, is_displayed=False)
        elif label := _LABEL.match(self._text, after, limit):
            formula, after = labelled(formula, label["quarto"] or label["myst"]), label.end()
        self.add(formula)
        return after

    def _is_inline(self, formula: Formula, start: int, end: int) -> bool:
        has_rows = any(token.text == r"\\" for token in formula.tokens)
        return not formula.environment and not has_rows and is_within_a_line(self._text, start, end)

    def _comment(self, found: re.Match[str], limit: int) -> int:
        closer = _CLOSERS[found[0]]
        end = -1 if self._in_comment else self._find(closer, found.end(), limit)
        if end < 0:
            return found.end()
        self.comment(found.start(), found.end(), end)
        return end + len(closer)

    def comment(self, opener: int, position: int, end: int) -> None:
        outer = self._draft.take_passage()
        self._in_comment = True
        while position < end:
            position = self.read_line(position, end)
        self._in_comment = False
        comment = comment_of(self._draft.take_passage(), self._source.place(opener))
        self._draft.passage = outer
        if comment.content:
            self._draft.add(comment)


def _shown_for(found: re.Match[str]) -> Span | None:
    written = found[0]
    if found["emphasis"]:
        if written.startswith("<"):
            return Span("", Look.BOLD if written.strip("</>") in ("b", "strong") else Look.ITALIC)
        # A closing `**` is found one star at a time, and the first stands for both.
        if found.string.endswith(written[0], 0, found.start()):
            return Span("")
        run = re.split(f"[^{written[0]}]", found.string[found.start() : found.start() + 3])[0]
        return Span(run, (Look.ITALIC, Look.BOLD, Look.ITALIC | Look.BOLD)[len(run) - 1])
    if found["stressed"]:
        return Span(found["stressed"], Look.BOLD if written.startswith(r"\textbf") else Look.ITALIC)
    if not found["other"]:
        return None
    if found["ticks"]:
        return Span(written[written.index("`") :].strip("`"), Look.CODE)
    if written.startswith(("![", "<img")):
        named = _PICTURE_NAME.search(written)
        return Span(named[named.lastindex or 0] if named else "picture", Look.PICTURE)
    if cited := _CITED.fullmatch(written):
        return Span(cited[1], Look.CITATION)
    return Span(written.strip("<>"))


def _words_for(found: re.Match[str]) -> str:
    if found["other"]:
        return OTHER
    if found["emphasis"]:
        return EMPHASIS
    if found["stressed"]:
        return EMPHASIS + found["stressed"] + EMPHASIS
    if found["entity"]:
        return html.unescape(found[0])
    if found["break"]:
        return " "
    return found["escape"] or found["price"] or found["cell"] or ""
