"""Proper names, found by their spelling alone."""

import re
import unicodedata
from functools import lru_cache

from crew.text.dates import take_dates
from crew.text.scripts import simplified
from crew.text.words import HAN, LETTERS, language_of, terms

_TOKEN = re.compile(LETTERS)
_SENTENCE_START = re.compile(r"""(?:^|[.!?:;\n])[\s"'“‘(*-]*$""")
_OPENER = re.compile(
    r"""(?:according|after|against|all|almost|along|although|among|another|around|because|before|between|both
    |despite|during|each|either|even|every|few|finally|first|following|further|furthermore|given|hence|here
    |however|instead|just|last|later|less|like|meanwhile|more|moreover|most|multiple|neither|nevertheless|next
    |no|none|not|now|once|one|two|three|four|five|six|seven|eight|nine|ten|only|other|others|otherwise|over
    |overall|people|prior|rather|research|researchers|scientists|experts|officials|second|several|since|some
    |still|studies|therefore|though|through|thus|today|together|under|unless|unlike|until|up|use|users|using
    |whereas|whether|within|without|yes|yet|\w{3,}ly|\w{4,}ing)""",
    re.VERBOSE,
)
_NOT_NAMES = re.compile(r"mrs?|ms|dr|prof|inc|ltd|corp|co|llc|usd|eur|gbp|rmb|[kmgt]i?b|[kmg]wh?|km|kg|[a-z]")
_VERB_FOLLOWS = re.compile(
    r"['’]s\b|\s+(?:is|was|has|had|will|won|built|made|said|says|paid|pays|sold|offers|\w{3,}ed)\b"
)
_COMMON_ENDING = re.compile(r"(?:tion|sion|ment|ness|ity|ance|ence|ency|ship|age|ure|[^aiu]s)$")
_OPENING = re.compile(r"\W*(?:[A-Z][a-z]+ )?(?:the )?(?:\d{4},? (?:the )?)?")
_GLOSS = re.compile(r"\s?[(（][A-Za-z][^()（）]{0,30}[)）]")  # "World Health Organization (WHO)"
_PLURAL_VERB = re.compile(r"\s+(?:are|were|have|do|that|which|who|often|usually|tend)\b")
_KIND_OF_THING = re.compile("City|Company|Corporation|County|Group|Prefecture|Press|Province|Region|State")
_HAN_NAME = re.compile(f"([{HAN}]{{2}})(?:省|(?<![城上超都股])市(?![场民值])|县|大学|集团|银行)")
_HAN_FUNCTION_WORD = re.compile("[的了在是和与该这那全各本个所家座一节]")


def missing_name(text: str, evidence: str, *, doubt_first_word: bool = True) -> str | None:
    """The first name in `text` that `evidence` lacks.

    A capital says nothing about the first word of a sentence. A claim's is doubted all the same, because it
    is usually the subject; free prose needs more signs of a name.
    """
    evidence = _unaccented(evidence)
    for name in _names(_GLOSS.sub(_unless_short_form, _unaccented(text)), doubt_first_word):
        if not _is_mentioned(name, evidence):
            return " ".join(name)
    for stem in _HAN_NAME.findall(simplified(text)):
        if stem not in simplified(evidence) and not _HAN_FUNCTION_WORD.search(stem):
            return str(stem)
    return None


def _unless_short_form(gloss: re.Match[str]) -> str:
    """Drops brackets that only abbreviate or transliterate the name before them."""
    is_short_form = len(gloss[0].split()) == 1 and sum(map(str.isupper, gloss[0])) > 1
    return "" if is_short_form or language_of(gloss.string) == "zh" else gloss[0]


def opening_name(text: str, *, sure: bool = False) -> str | None:
    """The name that an English sentence starts with. With `sure`, a first capital alone makes none."""
    text = _unaccented(text)
    names = [" ".join(name) for name in _names(text, doubt_first_word=not sure)]
    return names[0] if names and _OPENING.fullmatch(text.partition(names[0])[0]) else None


def _names(text: str, doubt_first_word: bool) -> list[list[str]]:
    """Runs of capitalised words."""
    is_chinese = language_of(text) == "zh"
    text = take_dates(text)[1].replace(" ; ", " | ")
    runs: list[list[str]] = []
    end = -2
    for match in _TOKEN.finditer(text):
        word = match.group()
        if _is_no_name(word) and word != "US":
            continue
        is_first = word.istitle() and _SENTENCE_START.search(text, max(0, match.start() - 6), match.start())
        if is_first and not is_chinese and not _opens_with_name(word, text[match.end() :], doubt_first_word):
            continue
        if text[end : match.start()] == " " and runs:
            runs[-1].append(word)
        else:
            runs.append([word])
        end = match.end()
    return runs


def _opens_with_name(word: str, rest: str, doubt: bool) -> bool:
    if _OPENER.fullmatch(word.casefold()) and word not in ("Beijing", "Nanjing", "Wyoming", "Sicily"):
        return False
    if word.endswith("s") and _PLURAL_VERB.match(rest):
        return False
    return doubt or bool(_VERB_FOLLOWS.match(rest) and not _COMMON_ENDING.search(word))


def _is_mentioned(name: list[str], evidence: str) -> bool:
    known = set(terms(evidence))

    def is_there(word: str) -> bool:
        return _has_acronym(word, evidence) if word.isupper() else known.issuperset(terms(word))

    if all(map(is_there, name)) or _is_spaced_otherwise(name, evidence):
        return True
    if len(name) == 1:
        return False
    initials = "".join(word[0] for word in name)
    if re.search(rf"\b{initials}\b", evidence.replace(".", "")):
        return True
    if _KIND_OF_THING.fullmatch(name[-1]):
        return _is_mentioned(name[:-1], evidence)
    # "Obama" stands for President Barack Obama, but "South Korea" does not stand for North Korea.
    words_before = re.findall(rf"(?:\b({LETTERS}) )?\b{name[-1]}\b", evidence)
    return any(not word or word in name or _is_no_name(word) for word in words_before)


def _is_no_name(word: str) -> bool:
    return word.islower() or not terms(word) or bool(_NOT_NAMES.fullmatch(word.casefold()))


def _is_spaced_otherwise(name: list[str], evidence: str) -> bool:
    """FamilyMart and Family Mart."""
    letters = "".join(name)
    return len(letters) > 5 and bool(re.search(rf"(?i)(?<![a-z]){'[ -]?'.join(letters)}(?![a-z])", evidence))


def _has_acronym(acronym: str, evidence: str) -> bool:
    spelled_out = r"\b" + r"[a-z]+[ -](?:(?:of|and|for|the) )*".join(acronym) + "[a-z]"
    written = rf"(?i)(?<![a-z]){acronym}s?(?![a-z])"
    return bool(
        re.search(written, evidence.replace(".", ""))
        or re.search(written, evidence)
        or re.search(spelled_out, evidence)
    )


@lru_cache(maxsize=1024)
def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return "".join(letters)
