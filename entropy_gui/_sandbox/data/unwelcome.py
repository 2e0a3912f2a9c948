"""Guess which class is the unwelcome one, such as churn, default or death. It is drawn as the red cross."""

import re
from collections.abc import Sequence

from entropy_gui._sandbox.data.roles import NO, YES, name_words

_LONGEST_NAME = 80  # Anything longer is prose.
# These patterns are matched against a name's words, in lower case and with single spaces between them.
_UNWELCOME = re.compile(
    r"\b(?:churn\w*|attrit\w*|exit(?:ed)?|left|leav(?:e|er|ing)|quit|resign\w*|cancel\w*|laps\w*|lost|loss(?:es)?"
    r"|unsubscri\w*|drop ?outs?|dropped|no ?show|absent\w*"
    r"|default\w*|delinq\w*|dlqin\w*|overdue|late|delay\w*|arrears|bankrupt\w*|charged? ?off|bad|(?<!low )risky?"
    r"|fraud\w*|spam|phishing|malicious|malware|attack|abus\w*|fake|toxic|poison\w*|crim\w*|arrest\w*|recid\w*"
    r"|deaths?|dead|died?|deceased|killed|fatal\w*|mortality|perished|diseased?|sick|ill|cancer|tumou?r|malignant"
    r"|diabet\w*|stroke|chd|sepsis|infect\w*|relaps\w*|recurrence|readmi\w*|complications?|injur\w*|abnormal"
    r"|fail(?:s|ed|ure)?|defect\w*|fault\w*|errors?|broken|damaged?|accidents?|crash\w*|claims?|complain\w*"
    r"|reject\w*|denied|deny|declined|anomal\w*)\b"
    r"|流失|离职|退订|退学|辍学|退货|取消|爽约|违约|逾期|拖欠|坏|不良|破产|欺诈|诈骗|舞弊|作弊|垃圾|恶意|攻击|有毒|犯罪"
    r"|死|遇难|患病|得病|[心肺肝肾]脏?病|糖尿病|癌|肿瘤|恶性|中风|感染|复发|异常|故障|缺陷|次品|失败|挂科|事故|出险|投诉"
    r"|拒绝|延误|(?<!低)风险"
)
_WELCOME = re.compile(
    r"\b(?:good|alive|living|lived|surviv\w*|healthy|benign|normal|edible|ham|legit\w*|genuine|safe|stay(?:ed)?"
    r"|retained|loyal|paid|repaid|approved|accepted|pass(?:ed)?|success\w*|graduated?|on time|ok)\b"
    r"|好|存活|生还|幸存|健康|良性|正常|留存|在职|通过|合格|及格|成功|批准"
)
# The 否 of 是否 asks a question, and the 不 of 不良 is part of its word.
_DENIAL = re.compile(r"\b(?:no(?! ?show)|not|non|never|without|free)\b|未|非|无|没|不(?!良)")


def _tone(text: str) -> int:
    """Return −1 if the text names something unwelcome, 1 if it names something welcome, and otherwise 0."""
    words = " ".join(name_words(text[:_LONGEST_NAME]))
    tone = -1 if _UNWELCOME.search(words) else 1 if _WELCOME.search(words) else 0
    return -tone if _DENIAL.search(words) else tone


def _answer(label: str) -> int:
    """Return 1 if the label says yes to the column's name, −1 if it says no, and otherwise 0."""
    folded = label.casefold()
    if folded in YES or folded in ("present", "presence", "high", "阳性", "高") or folded.startswith(">"):
        return 1
    return -1 if folded in NO or folded in ("none", "absence", "阴性") else 0


def unwelcome_class(name: str, labels: Sequence[str]) -> int | None:
    """Return the index of the class that is less welcome than every other, or None if the words do not tell.

    The labels are asked first, as with “good” and “bad”. Two labels such as “Yes” and “No” take their meaning from
    the name of the column.
    """
    tones = [_tone(label) for label in labels]
    if len(labels) == 2 and tones[0] == tones[1]:
        tones = [_tone(name) * _answer(label) for label in labels]
    lowest = min(tones, default=0)
    is_clear = tones.count(lowest) == 1 and (len(labels) == 2 or lowest < 0)
    return tones.index(lowest) if is_clear else None
