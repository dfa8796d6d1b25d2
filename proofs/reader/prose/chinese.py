"""The few Chinese words that say what the next formula is for. The rest stay foreign, and cast doubt."""

import re

_CUES = {
    "write": "记|令|定义",
    "where": "其中|这里",
    "since": "因为|由于",
    "so": "所以|因此|可得|于是|从而|则有|则|故",
}
# Each must be all that stands between a comma and the formula.
_BEFORE_A_FORMULA = {
    cue: re.compile(rf"(?:^|(?<=[，；。,;.]))\s*(?:{words})[：:，]?\s*$") for cue, words in _CUES.items()
}


def with_english_cues(text: str) -> str:
    for cue, pattern in _BEFORE_A_FORMULA.items():
        if found := pattern.search(text):
            return f"{text[: found.start()]} , {cue} "
    return text
