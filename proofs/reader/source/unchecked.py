"""The prose that a page shows and no check reads: the title and the footnotes.

It is read last and into a draft of its own, so nothing in it can bear on the document.
"""

import re

from proofs.reader.source import latex_prose, markdown_prose
from proofs.reader.source.draft import Draft, Unchecked, Words, inlines
from proofs.reader.source.expansion import Expander
from proofs.reader.source.scanning import scan
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Place, Source
from proofs.reader.source.tree import Inline

_FRONT_TITLE = re.compile(
    r"""\s*---[ \t]*\n(?:(?!---)[^\n]*\n)*?title:[ \t]*(["']?)(?P<title>[^\n|>][^\n]*?)\1[ \t]*\n"""
)


def title_of(source: Source, expander: Expander, *, is_latex: bool) -> tuple[Inline, ...]:
    if not is_latex:
        front = _FRONT_TITLE.match(source.text)
        return prose_of(Words(front["title"], source, front.start("title")), expander) if front else ()
    stream = Stream(scan(source))
    while stream:
        if stream.take().text == r"\title":
            stream.option()
            if (title := stream.group()) is not None:
                return prose_of(expander.expand_only(title), expander)
    return ()


def prose_of(unchecked: Unchecked, expander: Expander) -> tuple[Inline, ...]:
    draft = Draft(Place("", 1))
    if not isinstance(unchecked, Words):
        return inlines(latex_prose.Prose(expander, draft).passage(unchecked))
    prose = markdown_prose.Prose(unchecked.source, expander, draft, is_kramdown=False)
    position, end = unchecked.start, unchecked.start + len(unchecked.text)
    if label := re.match(r"\[\^([^\]]+)\]:", unchecked.text):
        draft.add(Words(f"{label[1]}.", unchecked.source, position))
        position += label.end()
    while position < end:
        position = prose.read_line(position, end)
    return inlines(draft.passage)
