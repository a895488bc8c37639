"""Words that exclude each other: rose and fell, revenue and profit, "by 5%" and "to 5%"."""

import re
from collections.abc import Iterator, Sequence

from crew.text.figures import figures
from crew.text.words import overlap

Group = Sequence[re.Pattern[str]]


def _group(*members: str) -> Group:
    """Each member is English words, then a slash, then Chinese ones."""
    halves = (member.split("/") for member in members)
    return [re.compile(rf"\b(?:{english})\b|{chinese}", re.IGNORECASE) for english, chinese in halves]


_OPPOSITES = (
    _group(
        r"r[io]se[sn]?|rising|rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|gr[eo]w(?:s|n|th|ing)?|climbed|jumped"
        r"|surged|soared|boost(?:s|ed)?|higher|up(?= (?:by |from )?\d)"
        "/增[长加至]|上[升涨调]|提[高升]|[升涨]至",
        r"f[ae]ll(?:s|en|ing)?|drop(?:s|ped)?|de(?:creas|clin)(?:e[sd]?|ing)|reduc(?:e[sd]?|ing|tion)|cuts?"
        r"|lower(?:s|ed)?|shr[aiu]nks?|plunged|slumped|dipped|eased|down(?= (?:by |from )?\d)"
        "/下[降跌滑调]|减少|降[低至]|跌至",
    ),
    _group(
        r"approve[sd]|accept(?:s|ed)|passed|upheld/批准|通过了|获得?通过",
        r"reject(?:s|ed)|vetoe[sd]|overturned|(?:turned|voted|struck) down/否决|驳回",
    ),
    _group(r"w[io]ns?|beats?|defeated/获胜|战胜|击败|胜诉|赢", r"los(?:t|es)/落败|不敌|败诉|输[给了]|负于"),
    _group(r"convicted|(?<!not )guilty/有罪", r"acquitted/无罪"),
    _group(r"improve[sd]/改善", r"worsen(?:s|ed)/恶化"),
    _group(r"faster/更快", r"slower/更慢"),
)
_MEASURES = (
    _group(
        r"revenues?|sales|turnover/营收|收入|营业额|销售额",
        r"profits?|earnings|(?:net|operating) income/利润|净利|盈利",
        r"loss(?:es)?/亏损",
    ),
    _group(r"year.on.year/同比", r"month.on.month/环比"),
    _group(r"exports?|exported/出口", r"imports?|imported/进口"),
    _group(r"killed|died|dead|deaths?|fatalities/死亡|遇难|丧生", r"injured|wounded|injuries|hurt/受伤"),
    _group(r"long|length/全长|长度|总长|长达", r"tall|high|height/高度|高达", r"wide|width/宽"),
)
_DENIED = r"(?:(?:\b(?:not|no|never)|n['’]t) (?:\w+ )?|[不未没无].?)"  # what did not fall may have risen
_CLAUSE_END = re.compile(r"[,;.](?!\d)|[，；。\n]|\b(?:as|while|but)\b")
_STEP = re.compile(r"\b(by|to) (?:about |around |nearly )?[$€£¥]?(\d[\d.,]*\d|\d)(?! to)")


def opposite(claim: str, passage: str) -> str | None:
    """Names both words, if the passage has only the opposite of one in the claim."""
    related = " ".join(clause for clause in _CLAUSE_END.split(passage) if overlap(claim, clause))
    for ours, theirs in _swaps(claim, passage, related, _OPPOSITES):
        if not re.search(_DENIED + ours, claim) and not re.search(_DENIED + theirs, passage):
            return f"{ours} against {theirs}"
    return None


def other_measure(claim: str, passage: str) -> str | None:
    """What the passage counts, if the claim's figure is of something else."""
    if not figures(claim).amounts:
        return None
    steps = set(_STEP.findall(passage))
    for word, number in _STEP.findall(claim):
        other = "to" if word == "by" else "by"
        if (other, number) in steps and (word, number) not in steps:
            return f"{other} {number}"
    counting = " ".join(clause for clause in _CLAUSE_END.split(passage) if figures(clause).amounts)
    return next((theirs for _, theirs in _swaps(claim, passage, counting, _MEASURES)), None)


def without_counterparts(claim: str, passage: str) -> str:
    """The claim less words that the passage has in another form: "long" for "length", "up" for "down"."""
    for group in (*_OPPOSITES, *([member] for measures in _MEASURES for member in measures)):
        if any(member.search(passage) for member in group):
            for member in group:
                claim = member.sub(lambda word: word[0] if word[0] in passage else " ", claim)
    return claim


def _swaps(claim: str, passage: str, part: str, groups: Sequence[Group]) -> Iterator[tuple[str, str]]:
    """Each word of the claim that the whole passage lacks, with the rival that `part` of it has instead."""
    for group in groups:
        ours = [(member, match.group()) for member in group if (match := member.search(claim))]
        if len(ours) == 1 and not ours[0][0].search(passage):
            yield from ((ours[0][1], match.group()) for member in group if (match := member.search(part)))
