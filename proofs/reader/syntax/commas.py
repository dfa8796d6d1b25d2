"""Which commas part two relations, and which only part the items of one side."""

from itertools import pairwise

from proofs.reader.syntax.symbols import Kind, Symbols, has, is_dots, is_lone_name, split

_DIRECTIONS = {"<": "up", r"\le": "up", ">": "down", r"\ge": "down"}


def parting_commas(symbols: Symbols, is_quantified: bool = False) -> list[int]:
    """The positions of the commas that part statements. Others stand within `x, y > 0` or `i = 1, 2`."""
    commas = [position for position, symbol in enumerate(symbols) if symbol.kind is Kind.COMMA]
    if not commas:
        return []
    items = split(symbols, Kind.COMMA)
    stating = [index for index, item in enumerate(items) if has(item, Kind.RELATION)]
    cuts = {index for index, comma in enumerate(commas) if symbols[comma].written == r"\\"}
    if is_quantified and stating and stating[0] and not _is_another_variable(items[0], items[stating[0]]):
        cuts.add(stating[0] - 1)
    for first, second in pairwise(stating):
        between = items[first + 1 : second]
        if len(between) == 1 and _is_dots(between[0]):
            cuts |= {first, first + 1}
        elif not _share_bounds(items[first], between, items[second]):
            cuts.add(first + _count_of_values(between))
    return [commas[index] for index in sorted(cuts)]


def _is_dots(item: Symbols) -> bool:
    return len(item) == 1 and is_dots(item[0])


def _is_another_variable(variable: Symbols, statement: Symbols) -> bool:
    r"""`\forall x, y > 0` has two variables, and `\forall i, x_i > 0` has one."""
    left = split(statement, Kind.RELATION)[0]
    return is_lone_name(left) and len(left) == len(variable) and statement[len(left)].text != "="


def _share_bounds(first: Symbols, between: list[Symbols], second: Symbols) -> bool:
    r"""Whether they may be `0 \le x, y \le 1`."""
    before, after = split(first, Kind.RELATION), split(second, Kind.RELATION)
    if len(before) != 2 or len(after) != 2:
        return False
    direction = _DIRECTIONS.get(first[len(before[0])].text)
    if direction is None or direction != _DIRECTIONS.get(second[len(after[0])].text):
        return False
    return all(is_lone_name(item) or _is_dots(item) for item in (before[1], *between, after[0]))


def _count_of_values(between: list[Symbols]) -> int:
    r"""How many items go with the relation before them, as in `i = 1, \dots, n, x, y > 0`."""
    values = 0
    for index, item in enumerate(between):
        follows_dots = index > 0 and _is_dots(between[index - 1])
        if follows_dots or (item and (item[0].kind is Kind.NUMBER or (is_dots(item[0]) and len(item) > 1))):
            values = index + 1
    return values
