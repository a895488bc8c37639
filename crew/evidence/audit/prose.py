"""The guards, eased for prose. A writer rewords and links claims, so only a plain fault is code's to call."""

import re
import unicodedata

from crew.text.clauses import split_clauses
from crew.text.figures import missing_figure
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import language_of, overlap, wording, words

_SAME_CLAUSE = 0.6
# Chinese terms are pairs of characters, so one new word makes about three.
_LEAST_OVERLAP = {"en": 0.25, "zh": 0.15}
_JOINTS = ("and", "since", "so", "(", ")", "（", "）", "—")
_LINKING_TERMS = {"en": 4, "zh": 12}

_SIGNPOST_COUNT = re.compile(
    r"\b(?:the|these|those|all) (?:two|three)\b(?![ -](?:hundred|thousand|[mb]illion|percent))"
    r"|\b(?:one|two|three|four)(?= (?:[a-z]+ )?(?:account|advantage|analysis|approach|camp|caveat|difference"
    r"|drawback|exception|factor|front|hand|option|reason|respect|side|source|study|thing|view|way)e?s?\b)"
    r"|(?<=这)[两三]|[两二三四](?=者|种?说法|个?(?:来源|方面|因素|原因)|点[：:。]|大(?:来源|因素|原因))",
    re.IGNORECASE,
)
_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FOLD = re.compile(rf"\b({'|'.join(_SMALL[1:])})fold\b", re.IGNORECASE)
_AND_A_HALF = re.compile(rf"(?<![\w-])({'|'.join(_SMALL)})[ -]and[ -]a[ -]half\b", re.IGNORECASE)
_HAN_DIGITS = dict(zip("一两二三四五六七八九", "1223456789", strict=True))
_TENTHS = re.compile(
    r"(约|近|超过?|逾|不到|不足)?(?<![第之统十周初])([一两二三四五六七八九])成(?![功为立本员长果绩都交分熟就了型不])"
)
_MINUS = re.compile(r"(?<![\w.%)])[-−](?=\d)", re.ASCII)
_FALL = re.compile(r"\b(?:fell|fall|drop|declin|decreas|down|shr[aiu]nk|los[st]|lower|cut)|[减降跌亏]", re.I)
_NO_PLACE = re.compile(
    "(?:其[他它余]|部分|多数|不少|一些|主产|沿海|内陆|城镇)(?=[省市县]|大学|银行)|.大(?=[省县])"
)
_DOMAIN_LABEL = re.compile(r"\b([a-z][a-z-]{3,})(?=(?:\.[a-z]{2,4})+\b)")
_ATTRIBUTES = re.compile(
    r"\b(?:according to|sa(?:ys?|id)|(?:argue|believe|call|claim|consider|contend|expect|predict|project"
    r"|think|warn|advise|recommend)(?:s|e?d)?|critics|advocates|opinions?|verdicts?|views?)\b"
    r"|认为|表示|预计|主张|建议|看来|观点|看法",
    re.IGNORECASE,
)
_IMPLIES_DENIAL = re.compile(
    r"\b(?:avoid|ban(?:s|ned)?\b|prohibit|forbid|prevent|spare|eliminat|exclud|free\b|instead|rather than"
    r"|only|unlikely|rarely|seldom|zero|\w{3,}less\b)|禁止|避免|免[于去]|[仅只]|不[及如]|不.反",
    re.IGNORECASE,
)


def in_digits(text: str) -> str:
    """Spells out the shares and multiples that would otherwise not be seen as figures."""
    text = _FOLD.sub(r"\1 fold", text)
    text = _AND_A_HALF.sub(lambda match: f"{_SMALL.index(match[1].lower()) + 1}.5", text)
    return _TENTHS.sub(lambda match: f"{match[1] or '约'}{_HAN_DIGITS[match[2]]}0%", text)


def unstated_figure(text: str, stated: str) -> str | None:
    """A figure of the text's own. "Two reasons" counts no fact, and -4% may stand for a fall of 4%."""
    text = _SIGNPOST_COUNT.sub("", unicodedata.normalize("NFKC", text))
    figure = missing_figure(text, stated)
    return missing_figure(_MINUS.sub("", text), stated) if figure and _FALL.search(stated) else figure


def unstated_name(text: str, grounds: str) -> str | None:
    """A name of the text's own. Tram Weekly is a fair spelling of tramweekly.example."""
    for label in set(_DOMAIN_LABEL.findall(grounds)):
        text = re.sub(rf"\b(?i:{_spaced(label)})\b(?: [A-Z][a-z]+)?", "a source", text)
    return missing_name(_NO_PLACE.sub("各个", text), grounds, doubt_first_word=False)


def is_attributed(text: str, holder: str) -> bool:
    """Whether the text gives a view as somebody's. If it doesn't say whose, its mark will."""
    is_named = any(re.search(_spaced(label), text, re.IGNORECASE) for label in _DOMAIN_LABEL.findall(holder))
    return bool(is_named or overlap(holder, text) or gives_a_view(text))


def gives_a_view(text: str) -> bool:
    return bool(_ATTRIBUTES.search(text))


def is_unrelated(text: str, grounds: str) -> bool:
    return not overlap(text, grounds) and not set(words(text)) <= set(words(grounds))


def says_far_more(text: str, grounds: str) -> bool:
    """A few words of its own, as in "The Osk Bridge takes another approach", only link two facts."""
    language, own = language_of(text), wording(text) - wording(grounds)
    return len(own) > _LINKING_TERMS[language] and overlap(text, grounds) < _LEAST_OVERLAP[language]


def reverses(text: str, grounds: str) -> bool:
    """Whether a clause repeats one of the grounds with a denial put in or left out."""
    theirs = split_clauses(grounds, _JOINTS)
    for clause in split_clauses(text, _JOINTS):
        closest = max(overlap(clause, other) for other in theirs)
        if len(wording(clause)) < 2 or closest < _SAME_CLAUSE:
            continue
        twins = [other for other in theirs if overlap(clause, other) == closest]
        if all(_is_opposite(clause, twin) for twin in twins):
            return True
    return False


def _is_opposite(clause: str, twin: str) -> bool:
    own, theirs = ({cue.casefold() for cue in _IMPLIES_DENIAL.findall(text)} for text in (clause, twin))
    return own == theirs and polarity_differs(clause, twin)


def _spaced(label: str) -> str:
    return "[ '’.-]?".join(label.replace("-", ""))
