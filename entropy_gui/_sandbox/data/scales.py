"""Find the natural order of bands (<18, 18-25, 65+) and of scales in words (low, medium, high)."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase

_Rank = tuple[float, float]

_BELOW = (
    r"<|≤|-inf[-,]?+|under|below|less|fewer|younger|up to|before|at most|lt|le|以下|以内|不满|不到|不足|小于|少于|低于"
)
_ABOVE = r">|≥|\+|over|above|more|greater|older|after|at least|plus|gt|ge|以上|超过|大于|多于|高于"
_NUMBER = r"[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?"
# No sign may fit two alternatives, or a run of such signs is tried in every combination.
_BAND = re.compile(
    rf"(?:{_BELOW}|{_ABOVE}|than|from|between|aged?s?|[^\w<≤>≥+-])*?(?P<sign>-?)[$€£¥]?(?P<number>{_NUMBER})(?P<rest>.*)"
)
_SIZES = {
    r"k\b|千(?![克米])": 1e3, "万": 1e4, r"mn\b|million": 1e6, "亿": 1e8,
    "min|分钟": 1 / 1440, r"h\b|hour|hr|小时": 1 / 24, "day|天": 1, "week|周": 7, "month|个?月": 30.4, "y|年": 365,
}  # fmt: skip

# A word's rank is its pole times the strength of the words before it.
_POLES = {
    "low|small|short|cold|light|weak|slow|young|easy|cheap|poor|bad|negative|disagree|oppose|worse"
    "|低|小|少|差|弱|短|轻|冷|反对": -1,
    "mild": -0.5,
    "medium|med|mid|middle|moderate|average|neutral|normal|fair|ok|same|undecided|neither.*"
    "|中|适中|一般|中立|正常|普通": 0,
    "warm": 0.5,
    "high|large|big|long|tall|hot|heavy|strong|fast|old|hard|difficult|expensive|good|positive|severe|better|agree"
    "|support|satisfied|likely|important|happy|useful|helpful|interested|comfortable|confident|familiar|effective"
    "|高|大|多|好|强|长|重|热|同意|赞同|赞成|满意|重要|符合|愿意|喜欢|了解|可能": 1,
    "excellent|great|critical": 4,
}
_STRENGTHS = {
    "extremely|completely|totally|at all|极其?|完全": 3,
    "very|strongly|highly|extra|v|非常|十分": 2,
    "很": 1.5,
    "somewhat|moderately|fairly|rather|partly|mostly|tend to|比?较|基本|偏": 0.5,
    "slightly|a little|有点|有些|太": 0.25,
    "not|dis|un|in|不": -1,
}
_SEQUENCES = (
    "never,almost never,rarely|seldom,occasionally,sometimes,often|frequently,usually|very often,almost always,always",
    "never,yearly|annually,quarterly,monthly,weekly,daily",
    "cold,cool,mild,warm,hot",
    "unacc|unacceptable,acc|acceptable,good,vgood|very good",
    "xxs,xs,s,m,l,xl,xxl,xxxl",
    "beginner|basic|novice,intermediate,advanced,expert",
    "child,teen|teenager,youth|young,adult,middle aged,senior|old|elderly",
    "monday|mon,tuesday|tue|tues,wednesday|wed,thursday|thu|thur|thurs,friday|fri,saturday|sat,sunday|sun",
    "january|jan,february|feb,march|mar,april|apr,may,june|jun,july|jul,august|aug,september|sep|sept,october|oct,"
    "november|nov,december|dec",
    "一月,二月,三月,四月,五月,六月,七月,八月,九月,十月,十一月,十二月",
    "周一|星期一,周二|星期二,周三|星期三,周四|星期四,周五|星期五,周六|星期六,周日|星期日|星期天",
    "从不|从来不,很少,偶尔,有时,经常,总是",
    "从不,每年,每月,每周,每天",
    "不及格|不合格|差,及格|合格,中|中等,良|良好,优|优秀",
    "儿童,少年,青年,中年,老年",
    "小学|小学及以下,初中|初中及以下,高中|高中及以下,大专|专科,本科,硕士|研究生|硕士及以上,博士",
)
_NOTHING = ("none", "no", "nil", "zero", "never", "无", "没有")
_FEWEST_WORDS = 3  # that make a scale
_LONGEST_LEVEL = 100  # characters; a longer label is prose
_MAX_LEVELS = 100  # No scale has more steps than this.
_MAX_OTHERS = 2  # "Unknown" and "Prefer not to say" may stand beside a scale


def has_own_order(labels: Sequence[str]) -> bool:
    """Return whether labels stand in an order that means something, and not merely in that of the alphabet."""
    if len(labels) > _MAX_LEVELS:
        return False
    alphabetical = list(labels) == sorted(labels) or counting_order(labels) == list(range(len(labels)))
    are_grades = len(labels) >= _FEWEST_WORDS and "".join(labels).upper() == ascii_uppercase[: len(labels)]
    are_numbered = len({re.sub("[0-9]+", "0", label) for label in labels}) == 1
    return not alphabetical or are_grades or are_numbered or scale_order(labels) is not None


def scale_order(labels: Sequence[str]) -> list[int] | None:
    """Return the indices of the labels from least to most, with any others last, or None if they form no scale."""
    texts = [label.lower().replace("_", " ") for label in labels]
    scales: list[Callable[[str], _Rank | None]] = [_band]
    if len(labels) >= _FEWEST_WORDS:
        scales += [*(partial(_step, each.split(",")) for each in _SEQUENCES), _graded]
    for scale in scales:
        ranks = [(-float("inf"), 0) if text in _NOTHING else scale(text[:_LONGEST_LEVEL]) for text in texts]
        known = set(ranks) - {None}
        fewest = 2 if scale is _band else _FEWEST_WORDS
        if len(known) >= fewest and ranks.count(None) <= min(_MAX_OTHERS, len(known) // 2):
            return sorted(range(len(labels)), key=lambda index: ranks[index] or (float("inf"), 0))
    return None


def counting_order(labels: Sequence[str]) -> list[int]:
    """Sort by character, except that a run of digits counts as a number: D2 comes before D10, and 3.9 before 3.10."""
    padded = [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), label[:_LONGEST_LEVEL]) for label in labels]
    return sorted(range(len(labels)), key=lambda index: padded[index])


def _band(text: str) -> _Rank | None:
    """Rank a band by its first number. At the same number, the band that lies below it comes first."""
    if not (match := _BAND.fullmatch(text)):
        return None
    digits = match["number"].split(",")[0] if text[0] in "([" else match["number"].replace(",", "")
    # In "1-2 years" the first number has the unit of the second; in "$500-$1k" it cannot.
    unit = re.sub(r"^(?:\+|plus|(?:or|and) \w+)", "", match["rest"].strip()).strip()  # as in "10+ years"
    upper = re.match(rf"(?:[-~—至到]|to) ?\D?({_NUMBER}) ?(.*)", unit)
    if upper and float(upper[1].replace(",", "")) >= float(digits):
        unit = upper[2]
    size = next((size for pattern, size in _SIZES.items() if re.match(pattern, unit)), 1)
    ranged = re.search("[0-9]", match["rest"]) is not None
    side = 0.5 if ranged else -1 if re.search(_BELOW, text) else 1 if re.search(_ABOVE, text) else 0
    return float(match["sign"] + digits) * size, side


def _step(steps: list[str], text: str) -> _Rank | None:
    """Rank a word by its place in a fixed sequence, such as never, sometimes, always."""
    return next(((place, 0) for place, words in enumerate(steps) if text.replace("-", " ") in words.split("|")), None)


def _graded(text: str) -> _Rank | None:
    """Rank a phrase such as “not very good” by its last word and the strength of the words before it."""
    rank = 1.0
    while text := text.strip(" -."):
        for words, pole in _POLES.items():
            if re.fullmatch(f"(?:{words})[度等]?", text):
                return rank * pole, 0
        found = ((re.match(words, text), strength) for words, strength in _STRENGTHS.items())
        match, strength = next((each for each in found if each[0]), (None, 0))
        if match is None:
            return None
        # "Not very" is weaker than "not", as 不太 is.
        text, rank = text[match.end() :], rank * (0.5 if rank < 0 and strength == 2 else strength)
    return None
