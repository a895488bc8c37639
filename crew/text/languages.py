"""Which language a text is written in.

Statistical detectors take "quantum error correction" for Latin. A topic is that short, so only its script and
its small words count here, and English wins every doubt.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from crew.text.scripts import is_traditional, simplified
from crew.text.words import HAN, KANA, LETTERS, language_of

TRADITIONAL_CHINESE = "zh-TW"
NAMES = {
    "ar": "Arabic",
    "de": "German",
    "el": "Greek",
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "he": "Hebrew",
    "hi": "Hindi",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "nl": "Dutch",
    "pt": "Portuguese",
    "ru": "Russian",
    "th": "Thai",
    "uk": "Ukrainian",
    "zh": "Chinese",
}
_SCRIPTS = {
    "ko": re.compile("[\uac00-\ud7af]+"),
    "ru": re.compile("[\u0400-\u04ff]{2,}"),
    "el": re.compile("[\u0386-\u03ce]{3,}"),  # a letter or two is a symbol
    "ar": re.compile("[\u0620-\u06ff]+"),
    "he": re.compile("[\u05d0-\u05ea]+"),
    "hi": re.compile("[\u0900-\u097f]+"),
    "th": re.compile("[\u0e01-\u0e5b]{1,5}"),  # written without spaces
}
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_HAN = re.compile(f"[{HAN}]")
_CHINESE_GRAMMAR = re.compile("是什么|[这吗哪么们]|是谁|多少|如何")
_CHINESE_SENTENCE = re.compile("[的，。？]")
_HAN_OR_KANA = re.compile(f"[{HAN}{KANA}]+")
# An English question, or an English word that governs the Chinese or Japanese words beside it.
_ENGLISH_AROUND_A_NAME = re.compile(
    r"^\W*(?i:how|what|which|who|why|when|where|is|are|was|were|does|did|compare)\s"
    rf"|\b(?:of|in|at|on|for|about|by|from|the|with)\s+\W?[{HAN}{KANA}]"
    rf"|[{HAN}{KANA}]\W?(?:\s+(?:is|are|was|were|has|have|had|will|[a-z]{{3,}}ed)\s|['’]s\s)"
)
_LONGEST_NAME = 16  # characters
_SMALL_WORDS = {
    "en": "the of and is are were what which how why who when where does did with for to that from should by "
    "at it its has have be can not or this will than",
    "de": "der die das dem des ein eine einen einer und oder ist sind wird werden wurde hat von mit für "
    "auf bei im zu zum zur nicht sich nach als auch kann zwischen über wie warum welche welcher welches wer",
    "fr": "le la les un une des du de et ou est sont dans pour sur avec que qui pas au aux en il entre ne "
    "par ce l' d' qu' quel quelle quels quelles pourquoi combien faut",
    "es": "el la los las un una de del y es son en para por con que se al entre más tiene "
    "qué cuál cuáles cómo cuánto cuántos cuándo quién dónde",
    "pt": "o os um uma de da dos das e é são em na para por com que não ao ou entre tem "
    "qual quais como quanto quantos quem onde",
    "it": "il lo la le gli un una di del della dei delle e è sono con che non nel nella tra si ha "
    "quale quali quanto quanti perché cosa",
    "nl": "de het een en van zijn voor met op niet dat tussen wordt heeft hoe wat waarom welke hoeveel",
}
_ACCENTS = {"de": "äöüß", "fr": "éèêàçùôî", "es": "ñáíóú¿", "pt": "ãõçáêí", "it": "àèìòù"}
_QUESTION = re.compile(
    r"(?:wie|warum|welche[rs]?|quel(?:le)?s?|pourquoi|combien|qué|cuál(?:es)?|cómo|cuántos?|quais|perché"
    r"|hoe|waarom|welke|hoeveel)"
)
_PARTICLE = "(?:de|del|della|der|den|des|di|da|dos|du|la|las|le|los|van|y|et)"
_IN_A_NAME = re.compile(rf"(?<=\w) (?:von der |(?:{_PARTICLE} )+)(?=[A-Z])")
# Not the parts of "e.g.", "example.com" or "f(y)". An elided article, as in "l'eau", keeps its apostrophe.
_WORD = re.compile(r"¿|(?<![^\s¿«“])[^\W\d_]+(?:['’]|(?=-|[.,;:?!]?(?:\s|$)))")
_LEAST_SIGNS = 2


@lru_cache(maxsize=1024)
def written_in(text: str) -> str:
    """A code in `NAMES`. Compare `language_of`, which only says which rules cut and match a text."""
    if _is_english_with_names(text):
        return "en"
    latin, han = len(re.findall("[A-Za-z]+", text)), len(_HAN.findall(text))
    kana = len(_KANA.findall(text))
    is_mostly_japanese = kana and kana >= han / 8 and kana + han >= latin / 2
    if is_mostly_japanese and not _CHINESE_GRAMMAR.search(simplified(text)):
        return "ja"
    if language_of(text) == "zh":
        return "zh"
    for code, word in _SCRIPTS.items():
        if (count := len(word.findall(text))) and count >= latin / 2:
            return "uk" if code == "ru" and re.search("[іїєґ]", text) else code
    found = _WORD.findall(_IN_A_NAME.sub(" ", text))
    signs = {code: _signs(found, code) for code in _SMALL_WORDS}
    best = max(signs, key=lambda code: signs[code])
    return best if signs[best] >= _LEAST_SIGNS else "en"


def report_language(topic: str) -> str:
    """The language to answer a topic in: as `written_in`, but `zh-TW` for traditional Chinese."""
    language = written_in(topic)
    return TRADITIONAL_CHINESE if language == "zh" and is_traditional(topic) else language


def base_language(code: str) -> str:
    """`zh` for `zh-TW`: what `written_in` says of a text in that language."""
    return code.lower().replace("_", "-").partition("-")[0]


def is_traditional_chinese(code: str) -> bool:
    """Whether a code names Chinese in traditional characters, as `zh-TW`, `zh_HK` and `zh-Hant` do."""
    language, *tags = code.lower().replace("_", "-").split("-")
    return language == "zh" and "hans" not in tags and not {"hant", "tw", "hk", "mo"}.isdisjoint(tags)


def is_english_or_chinese(text: str) -> bool:
    """False also for the languages that `written_in` does not know, and takes for English."""
    sample = text[:5000]
    language = written_in(sample)
    if language != "en":
        return language == "zh"
    found = re.findall(LETTERS, sample.lower())
    english = set(_SMALL_WORDS["en"].split())
    if sum(word in english for word in found) > len(found) / 15:
        return True
    # Headlines and tables have no small words either, but they are short or mostly figures, and unaccented.
    is_prose = len(found) > 30 and len(found) > 5 * len(re.findall(r"\d+", sample))
    return not is_prose and all(word.isascii() for word in found)


def is_translation(text: str, originals: Iterable[str], language: str) -> bool:
    """Whether a text for a report in `language` must have been translated from any of its originals."""
    own = written_in(text)
    language = base_language(language)
    fits_the_script = bool(_HAN.search(text)) if language in ("zh", "ja") else own == "en"
    if own in ("en", "zh") and fits_the_script:
        # A cell, or a sentence that is mostly names, has too few signs of its own.
        own = language
    return any(written_in(original) != own for original in originals)


def _is_english_with_names(text: str) -> bool:
    """Whether the Chinese or Japanese in a text is only names, as in "How long is 青岚大桥?"."""
    names = _HAN_OR_KANA.findall(text)
    if not names or max(map(len, names)) > _LONGEST_NAME:
        return False
    is_chinese = _CHINESE_SENTENCE.search(text.rstrip("？ ")) or _CHINESE_GRAMMAR.search(simplified(text))
    return not is_chinese and bool(_ENGLISH_AROUND_A_NAME.search(text))


def _signs(found: list[str], code: str) -> int:
    """How many signs of a language these words have: each small word, a question word, and accents."""
    # Later capitals begin names, which keep their spelling in any language. In German they begin nouns too.
    lower_case = [word for word in found if not word[0].isupper()]
    plain = {word.lower().replace("’", "'") for word in found[:1] + lower_case}
    spelt = "".join(found if code == "de" else lower_case)
    small = plain.intersection(_SMALL_WORDS[code].split())
    asks = any(_QUESTION.fullmatch(word) for word in small)
    return len(small) + asks + any(letter in spelt for letter in _ACCENTS.get(code, ""))
