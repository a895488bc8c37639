"""Cutting a sentence down to the part that bears on a question, so that a second page can state it too."""

import re
from collections.abc import Collection

from crew.text.figures import figures
from crew.text.words import language_of, length_in_words, terms

_SHORTEST = 4  # words

_OPENER = re.compile(
    r"^(?:(?:nevertheless|nonetheless|moreover|furthermore|additionally|in addition|in fact|indeed|of course"
    r"|interestingly|notably|finally|overall|however|meanwhile|still|yes|no|well), "
    r"|(?:据悉|据了解|据介绍|此外|另外|记者了解到|值得一提的是|数据显示|同时|不过)[，,])",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r" \([^()]*\)|（[^（）]*）|, (?:who|which|whose|(?:also|formerly|better) known as) [^,]*,(?= [a-z])"
)
_TRAILER = re.compile(
    r"; |, (?:and (?=[A-Z]\w+(?: [A-Z]\w+)* (?:is|was|has)\b|it |he |she |they )|which |who |whose |where "
    r"|with |followed by |after |a |an |(?!according|including"
    r"|depending|assuming|providing|excluding)[a-z]{2,}ing )"
)
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|won|became|came|made|took|costs?|[a-z]{3,}ed)\b")
_DEPENDENT = re.compile(
    r"(?:if|when|while|although|though|because|since|unless|after|before|as|with|despite|should)\b",
    re.IGNORECASE,
)
# What is cut must not be what makes the rest true.
_QUALIFIES = re.compile(
    r"\b(?:but|unless|except\w*|only|if|until|although|though|however|not|no|never|false\w*|myth|wrong\w*"
    r"|claims?|alleged\w*|reportedly|disputed|estimated?|excluding)\b|n['’]t\b"
    r"|但|却|除非|除了|如果|假如|谣言|不实|否认|辟谣",
    re.IGNORECASE,
)
_HAN_LEAD_IN = re.compile(r"^(?:[^，]{0,12}(?:讯|消息|报道)|[^，]*(?:数据|报告|财报|公告)显示)[，：:]")


def abridge(sentence: str, wanted: Collection[str], needs_figure: bool = False) -> str:
    """The sentence without the openers, asides and last clauses that add none of the `wanted` terms.

    Words are only ever left out. The result is still to be judged against the whole sentence.
    """
    text = without_opener(sentence)

    def can_spare(kept: str, cut: str) -> bool:
        lost = set(terms(text)).difference(terms(kept))
        stated = figures(kept)
        if needs_figure and not stated.amounts and (figures(text).amounts or not stated.dates):
            return False
        return lost.isdisjoint(wanted) and length_in_words(kept) >= _SHORTEST and not _QUALIFIES.search(cut)

    for aside in reversed(list(_ASIDE.finditer(text))):
        if can_spare(shorter := text[: aside.start()] + text[aside.end() :], aside.group()):
            text = shorter
    is_chinese = language_of(text) == "zh"
    if (
        is_chinese
        and (lead_in := _HAN_LEAD_IN.match(text))
        and can_spare(text[lead_in.end() :], lead_in.group())
    ):
        text = text[lead_in.end() :]
    for pause in re.finditer("[，；]", text) if is_chinese else _TRAILER.finditer(text):
        head, tail = text[: pause.start()], text[pause.start() :]
        if _is_whole(head, tail) and can_spare(head, tail):
            return head + ("。" if is_chinese else ".")
    return text


def without_opener(sentence: str) -> str:
    """Without a first word, such as "However,", that only ties the sentence to the one before it."""
    rest = _OPENER.sub("", sentence)
    needs_capital = rest != sentence and rest.strip() and rest.split()[0].islower()
    return rest[0].upper() + rest[1:] if needs_capital else rest


def _is_whole(head: str, tail: str) -> bool:
    """Whether the start of a sentence is a sentence."""
    if any(head.count(a) != head.count(b) for a, b in ("()", "（）", "“”", "《》")) or head.count('"') % 2:
        return False
    if language_of(head) == "zh":
        last = head.rpartition("，")[2]
        is_open = re.search(
            r"(?:[中上时后前里下来说称]|表示|显示|指出|认为|介绍"
            r"|宣布|方面|期间)$|^(?:在|随着|由于|因为|虽然|作为)",
            last,
        )
        return (
            not is_open and not _QUALIFIES.search(head) and bool(re.search(r"[是为了达有获得夺任]|\d", last))
        )
    main = head.partition(", ")[2] if _DEPENDENT.match(head) else head
    return bool(_VERB.search(main.rpartition(", ")[2])) and not re.search(
        r"^[^,]*,[^,]*, (?:is|was|has) ", head[-1] + tail
    )
