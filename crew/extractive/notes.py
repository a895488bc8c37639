"""Notes without a model: a page's best sentences, cut down to what bears on the question."""

import re
from collections.abc import Collection, Sequence

from crew.dossier import Note, Rerank, Source
from crew.extractive.relevance import addresses, asks_figure, bears_on, question_terms, relevance
from crew.text.figures import figures
from crew.text.sentences import rank_sentences, sentences
from crew.text.words import language_of, length_in_words, overlap, terms

_WORDS = (4, 60)
_SHORTLIST = 24
_REDUNDANT = 0.85
_ANSWER_BONUS = 0.2  # for naming the answer that most pages give; half for the next, and so on

_FULL_STOP = re.compile(r"""[.。]["'”’)）」]*(?:\[\w{1,3}\])*$""")
_DANGLING = re.compile(
    r"\W*(?:(?:he|she|it|they|his|her|its|their|this|that|these|those|such|here|but|and|or|so|then|thus|also"
    r"|others|some (?:would )?say|however|therefore|instead|otherwise"
    r"|hence|meanwhile|for example|for instance|in other words"
    r"|in (?:this|that) case|the (?:former|latter|same|following|above))\b"
    r"|[他她它这那其该此]|但|因此|所以|然而|不过|而且|同时|另外|对此|例如)",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"\b(?:click|subscribe|sign (?:up|in)|log in to|read more|learn more|all rights reserved|our newsletter"
    r"|we use cookies|uses cookies|privacy policy|this (?:article|page|section|post|chapter|document)"
    r"|(?:shown|described|listed|see) (?:above|below))\b|^(?:see|please|let['’]s|retrieved|photo|image)\b"
    r"|https?://|www\.|[|©{}#·](?<![\u4e00-\u9fff]·)| ; |\b(?:let['’]s|we['’](?:ll|ve)|we (?:will|shall))\b"
    r"|\.\.\.|…|点击|版权所有|责任编辑|扫码|关注我们|本文",
    re.IGNORECASE,
)
_PRONOUN_SUBJECT = re.compile(r"^[A-Z][^A-Z]*, (?:he|she|they) ")
_ONLY_A_LABEL = re.compile(r"^(?:How to|Top \d+|A list of|List of|Discover)\b|^[\"”] ")
_REPEATED_HEADING = re.compile(r"^(?:\d+\. )?((?:[A-Z][\w'’]+ ){2,3})(?:\([^()]*\) )?\1")
# A heading that has run into the sentence after it: "Tolls and fees The bridge is free."
_RUN_IN = re.compile(r"[\w)] (?:The|This|These|In|At|On|It|He|She|They|There|Here) (?:[a-z]{2}|\d{4},)")
_OPINION = re.compile(
    r"\b(?:I|we) (?:think|believe|feel|prefer|recommend)\b|\bin (?:my|our) (?:opinion|view)\b|\barguably\b"
    r"|\bI(?:['’]m| am) (?:sure|afraid|convinced)\b|\b(?:is|are) (?:\w+ )?(?:overrated|underrated|a must)\b"
    r"|\b(?:is|are) (?:\w+ ){0,2}(?:the best|the worst|a better|a great|a terrible) (?!sell|known)"
    r"|我们?(?:认为|觉得)|笔者|个人(?:认为|觉得)|在我看来",
    re.IGNORECASE,
)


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


def extract_notes(
    source: Source, question: str, limit: int, rerank: Rerank | None = None, answers: Sequence[str] = ()
) -> list[Note]:
    """Up to `limit` statements that bear on the question, best first; none if the page doesn't address it.

    `answers` are the names or figures that the pages put forward, the likeliest first.
    """
    if not addresses(source, question):
        return []
    page = [sentence for sentence in sentences(source) if is_statement(sentence.text)]
    shortlist = [page[position].text for position in rank_sentences(page, question, None)[:_SHORTLIST]]
    scores = dict(zip(shortlist, relevance(question, shortlist, rerank), strict=True))
    quotes: list[str] = []
    for quote in sorted(shortlist, key=lambda text: -scores[text] - _bonus(text, answers))[: 3 * limit]:
        is_new = all(overlap(quote, other) < _REDUNDANT for other in quotes)
        if len(quotes) < limit and is_new and bears_on(question, quote, source.title, rerank):
            quotes.append(quote)
    return [_note(source, quote, question, answers) for quote in quotes]


def is_statement(sentence: str) -> bool:
    """Whether a sentence asserts something and can be read away from its page."""
    if not _WORDS[0] <= length_in_words(sentence) <= _WORDS[1] or not _FULL_STOP.search(sentence):
        return False
    if _PRONOUN_SUBJECT.match(sentence) or _ONLY_A_LABEL.match(sentence) or _REPEATED_HEADING.match(sentence):
        return False
    first_word = sentence.split()[0]
    if (
        first_word.isalpha()
        and first_word.islower()
        and first_word.isascii()
        and language_of(sentence) == "en"
    ):
        return False
    is_balanced = all(sentence.count(a) == sentence.count(b) for a, b in ("()", "（）", "“”"))
    return (
        is_balanced
        and not _RUN_IN.search(sentence)
        and not _DANGLING.match(without_opener(sentence))
        and not _FURNITURE.search(sentence)
    )


def _bonus(quote: str, answers: Sequence[str]) -> float:
    return max(
        (_ANSWER_BONUS / rank for rank, value in enumerate(answers, 1) if value.rpartition(" ")[2] in quote),
        default=0,
    )


def _with_full_name(text: str, names: Sequence[str], source: Source) -> str:
    """Away from its page, a sentence that calls its subject by a surname needs the rest of the name."""
    for name in names:
        first, *rest = name.split()
        is_cut_short = rest and first.istitle() and first != "The" and first not in text
        if not is_cut_short or name not in f"{source.title} {source.text}":
            continue
        if surname := re.search(rf"(?:^|, )({re.escape(rest[-1])})(?= [a-z])", text):
            text = text[: surname.start(1)] + name + text[surname.end(1) :]
    return text


def _note(source: Source, quote: str, question: str, answers: Sequence[str]) -> Note:
    whole = " ".join(re.sub(r"(?<=[.,;。，])(?:\[\w{1,3}\])+", "", quote).split())
    if _OPINION.search(quote):
        return Note(text=whole, source=source.id, quote=quote, kind="opinion")
    wanted = question_terms(question).union(*map(terms, answers))
    text = abridge(whole, wanted, asks_figure(question))
    text = _with_full_name(text, answers, source)
    note = Note(text=text, source=source.id, quote=quote, unabridged=None if text == whole else whole)
    return note.model_copy(update={"head_start": _bonus(text, answers)})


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
