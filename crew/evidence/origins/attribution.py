"""Whom a passage only relays ("according to X", "X said", 据X报道), and whom a whole page credits
(an agency's dateline, a byline, a notice of reprinting).
"""

import re
from collections.abc import Iterator

from crew.dossier import Source
from crew.evidence.origins.directory import Directory
from crew.text.words import HAN, language_of

_WORD = r"(?:(?:[A-Z]\.){1,3}|(?:Dr|Mr|Mrs|Ms|Prof|St)\.|[A-ZÀ-Þ][A-Za-zÀ-ÿ\d]*(?:[-'’&.][A-Za-z\d]+)*)"
NAME = rf"{_WORD}(?:[ ](?:(?:of|for|on|and|&|de|van|von)[ ](?:the[ ])?)?(?!The\b){_WORD}){{0,7}}"

_WORK = (
    r"(?:data|figures|statistics|estimates?|reports?|stud(?:y|ies)|surveys?|polls?|research|analysis|paper"
    r"|statement|release|article|records|numbers|projections|researchers|scientists|officials|analysts)"
)
_WORK_OF = rf"{_WORK} (?:(?:published|released|compiled|conducted|provided|issued) )?(?:by|from|of|in|at) "
_MODIFIERS = r"(?:(?:[a-z][a-z'’-]*|\d{4}) ){0,4}?"
_SAYS = (
    r"(?:said|says|estimates|estimated|told(?= (?:the )?[A-Z]| reporters)"
    r"|report(?:ed|s)(?! (?:his|her|(?:\w+ ){0,2}(?:revenues?|profits?|earnings|sales|loss|income))\b)"
    r"|(?:wrote|writes|claims|explains|explained|added)(?=[,.:]| that)"
    r"|(?:announced|found|finds|stated|states|noted|notes|confirmed|concluded|claimed|warned)"
    r"(?: (?:on|in|last) \w+)? that)"
)
_LEADING = re.compile(
    rf"(?:\b[Aa]ccording to|\b[Cc]iting|\b[Aa]s per|(?:^|, )[Pp]er)"
    rf" (?:{_MODIFIERS}{_WORK_OF})?{_MODIFIERS}({NAME})"
    rf"|(?:\b(?:[Aa]s|[Ff]irst) reported (?:by|in)|\b(?:[Dd]ata|[Ff]igures|[Ss]tatistics) from"
    rf"|\b(?:study|survey|poll|report|analysis) (?:by|from)|\bSource:) (?:the )?({NAME})"
    rf"|[,”\"] (?:said|says|reports|reported|writes|wrote|explains|explained) {_MODIFIERS}({NAME})"
)
_TRAILING = re.compile(
    rf"(?<![\w.'’-])({NAME})(?: \([A-Z]+\))?(?:, [a-z][^,.]{{3,80}},)?"
    rf"(?: (?:has|had|have|also|now))? (?:{_SAYS}|{_WORK} (?:{_SAYS}|shows?|showed|found|suggests?))\b"
    r"(?! (?:to|by|as|at)\b)"
)
_SPEECH = re.compile(
    r"(?i)(?<!\bwe )\b(?:said|says|according to)\b|表示|透露|(?<![名简俗又也号堪被])称[，：]"
)
_SITE = re.compile(r"\b(?:[Aa]ccording to|Source:) (?:https?://)?((?:[a-z\d-]+\.)+[a-z]{2,})\b")
_SPOKESPERSON = re.compile(rf"\bspokes\w+ for (?:the )?({NAME}),? {_SAYS}\b")
_OUTLET = re.compile(rf"\btold (?:the )?({NAME})")
_BRACKETED = re.compile(
    r"(?:^|[.。”\"] ?)[(（【]([^()（）【】]{2,40})[)）】]|[(（]([^()（）]{4,40})[)）](?=[.。]| ?[-–—])"
    r"|^([\w ]{2,30})[:：]"
)
_OBJECT = re.compile(r"\b(?:in|at|on|of|from|to|for|with|about|across|by|near) (?:the )?$", re.IGNORECASE)
_TITLE = re.compile(
    r"^(?:.*\b(?:Dr|Mr|Mrs|Ms|Prof|Professor|President|Mayor|Minister|Secretary|Director|Governor|Senator"
    r"|CEO|Chairman|Chair|Spokesman|Spokeswoman)\.? (?=[A-Z]))"
)
_OPENER = re.compile(
    r"^(?:(?:The|An?|But|And|As|In|On|When|While|Although|However|Meanwhile|Yesterday|Today|Now|Then|If) )+"
)
_NOBODY = frozenset(
    re.findall(
        r"\w+",
        """i he she it we you they this that these those there who which what one some many most others
        other another both each all no none nobody everyone someone several few the a an its his her their
        our my police government state court people media press news report study research survey data
        science history legend tradition evidence analysis author company team staff witness official
        expert researcher scientist analyst authorities critic source doctor local recent new latest
        previous early earlier later current initial last next table figure fig section chapter appendix
        article having being so but and also just well as not please read best total ministry department
        agency bureau office council university president mayor minister spokesman spokesperson january
        february march april may june july august september october november december monday tuesday
        wednesday thursday friday saturday sunday american british chinese european french german japanese
        russian indian western u s k us uk
        file photo image""",
    )
)

_ZH = rf"[{HAN}A-Za-z·《》“”]"
_ZH_SAYS = (
    r"(?:报道|報道|報導|消息|数据|统计|报告|调查|研究|介绍|透露|披露|发布|公布|公告|通报|测算|估计|预测"
    r"|显示|表示|称)(?![院所局]|中心)"
)
_ZH_NAME = 8  # characters: anything longer is a name only if it ends as one
_ZH_DATE = r"\s*(?:\d[\d年月日 ]*)?"
_CHINESE_LEADING = re.compile(
    rf"(?:(?<![数证依占收票凭单论])[据據]|援引)\s*({_ZH}{{2,30}}?){_ZH_DATE}"
    rf"(?:的?(?:最新)?(?P<says>{_ZH_SAYS})|[，,])"
)
_CHINESE_TRAILING = re.compile(
    rf"(?<!{_ZH})({_ZH}{{2,30}}?){_ZH_DATE}"
    r"(?:(?:发布|公布)?的?(?:最新)?(?:统计)?(?:数据|报告|调查|研究|统计)(?:显示|表明)|报道|表示|指出|透露"
    r"|(?:消息|介绍|(?<![名简俗又也号堪被])称|(?<![来小传])说)(?=[，：,:“。]))"
)
_CHINESE_SOURCE = re.compile(
    r"(?<!图片)(?<!图)(?:[来來]源\s*[:：]|转载自[:：]?)"
    r"\s*[《“]?([\w.·-]{2,24})"
)
_ZH_VAGUE = re.compile(
    r"媒|专家|学者|人士|人员|记者|警方|部门|机构|网友|居民|目击|了解|初步|完全|权威|行业|市场|历史|[的了是在对]"
    r"|统计$|调查$|研究$|数据$|报告$|资料|^[财年季]报|公告"
)
_BODY = re.compile(
    r".{2,}?(?:研究院|研究所|委员会|大学|中心|公司|集团|银行|协会|学会|政府|新闻|杂志|周刊|证券|咨询|智库|电视台"
    r"|[日晚时商早快周晨]报|[社网局部院厅署委])"
)
_PAGE_FURNITURE = re.compile(
    r"(?<=..)(?:20\d\d|点击|浏览|作者|编辑|责任|发布时间|时间|客户端|官网|微信|公众号).*"
)
_SPEAKER = re.compile(
    rf"(?:[市省县局部院所会事]长|主任|教授|经理|总裁|发言人|负责人|研究员|分析师|院士)([{HAN}·]{{2,3}})$"
)
_ZH_NOBODY = re.compile(
    r"^(?:有关|相关|当地|该|这|其|本[站网报文台]|我|多家|一[家些位名项]|某|部分|业内|知情|官方|互联网|网络|原创|未知|综合|佚名"
    r"|[国海]外|[个名位家]|客户端|此前|上述|最新|公开|研究中心)"
)


_EDGE = 500  # characters at the head and foot of a page, where its credits stand
_DATE = r"(?:\d{4}年)?\d{1,2}月\d{1,2}日"
_PLACE_AND_DATE = r"(?:^[ \t]*(?:[A-Z][\w .,/'-]{0,40})?)?"

# These name a source only if it is a listed agency.
_AGENCY = re.compile(
    rf"""{_PLACE_AND_DATE}[(（](?P<a>[^()（）\n]{{2,40}})[)）][ \t]*(?:[-–—:]+|\Z)
    |^[ \t]*(?:[A-Z]{{3}}[A-Z .,]*(?:[A-Z][a-z]+\.?[ \d,]*)?)?[(（](?P<b>[^()（）\n]{{2,40}})[)）]
    |(?<=[.。!?”"])\s*[(（](?P<c>[^()（）\n]{{2,40}})[)）]
    |(?:^[ \t]*By|^[ \t]*Source:|Copyright(?:[ ]©)?[ ]\d{{4}}|©[ ]?\d{{4}})
     [ ](?:[^,\n]{{3,40}},[ ])??(?P<d>{NAME})
    |^[ \t]*(?P<e>[A-Za-z -]{{2,30}}?)[ \t]*(?:$|[–—]|-[ ])
    """,
    re.MULTILINE | re.VERBOSE,
)
_CHINESE_DATELINE = re.compile(
    rf"(?<![{HAN}])([{HAN}]{{2,16}})\s*(?:{_DATE}\s*[电電讯]|[电電讯](?![{HAN}]))[ \t，：]*"
)
_CHINESE_REPRINT = re.compile(
    rf"(?:(?<![{HAN}])(?:本文|文章|稿件|信息|内容|新闻)?(?:[来來]源|出处)\s*[:：|｜]"
    rf"|(?:转载|轉載|转|摘编|摘)自\s*[:：]?|本文来(?:源于|自))"
    r"\s*(?:微信)?(?:公众号)?[ :：《“「@]*([\w.·-]{2,24})"
)
_ENGLISH_REPRINT = re.compile(
    r"(?i:(?:this (?:article|story|post|piece|report) (?:was |is |has been )?|^\W*)"
    r"(?:(?:originally|first) (?:appeared|published|ran|posted) (?:in|on|at|by)"
    rf"|(?:republished|reprinted|reposted|syndicated)(?: here)?(?: with permission)? from))"
    rf" (?:the )?({NAME})",
    re.MULTILINE,
)


def relayed(passage: str, page: str, directory: Directory) -> list[str]:
    """The named sources that a passage attributes its content to, in the order of their names."""
    return sorted(set(filter(None, _names(passage, page, directory))))


def has_speaker(passage: str) -> bool:
    """Whether a passage gives what someone else said, whether or not it names them."""
    return bool(_SPEECH.search(passage))


def english_name(words: str, directory: Directory) -> str | None:
    """The name in a run of capitalised words, unless they name no one in particular."""
    if voice := directory.voice_called(words):
        # "Who" and "Fed" open sentences too.
        return None if words == "Who" else voice
    name = re.sub(r"['’]s$", "", _TITLE.sub("", _OPENER.sub("", words)))
    parts = re.findall(r"\w+", name.casefold())
    if all(part in _NOBODY or part.removesuffix("s") in _NOBODY for part in parts):
        return None
    return directory.voice_within(name) or name


def chinese_name(words: str, directory: Directory, is_credit: bool = False) -> str | None:
    """Chinese has no capitals: a name is listed, follows a title, or ends as those of institutions do."""
    if voice := directory.voice_within(words) or directory.voice_called(words):
        return voice
    if title := re.search(r"《(.+?)》", words):
        return title[1]
    words = re.sub(r"^(?:根据|[据另而但]|此外|近日|日前|来自)+", "", words.strip("“”"))
    words = _PAGE_FURNITURE.sub("", words)
    if speaker := _SPEAKER.search(words):
        return speaker[1]
    if _ZH_NOBODY.match(words):
        return None
    if is_credit or (words.isascii() and words[:1].isupper()):
        return words
    body = _BODY.match(words)
    return body[0] if body and not re.search("[的了是在对]", body[0]) else None


def _names(passage: str, page: str, directory: Directory) -> Iterator[str | None]:
    for match in _BRACKETED.finditer(passage):
        yield directory.wire_called(match[1] or match[2] or match[3])
    for match in _LEADING.finditer(passage):
        yield english_name(match[1] or match[2] or match[3], directory)
    for match in _TRAILING.finditer(passage):
        before = passage[: match.start()]
        name = english_name(match[1], directory)
        is_listed = name and directory.voice_called(name)
        if is_listed or not (_OBJECT.search(before) or _is_ordinary_word(match[1], before, page)):
            yield name
    yield from _SITE.findall(passage)
    yield from (english_name(name, directory) for name in _SPOKESPERSON.findall(passage))
    for match in _OUTLET.finditer(passage):
        yield directory.voice_called(match[1])
    if language_of(passage) == "zh":
        for match in _CHINESE_LEADING.finditer(passage):
            is_name = bool(match["says"]) and len(match[1]) <= _ZH_NAME and not _ZH_VAGUE.search(match[1])
            yield chinese_name(match[1], directory, is_credit=is_name)
        for match in _CHINESE_TRAILING.finditer(passage):
            yield chinese_name(match[1], directory)
        for match in _CHINESE_SOURCE.finditer(passage):
            yield chinese_name(match[1], directory, is_credit=True)


def _is_ordinary_word(words: str, before: str, page: str) -> bool:
    """Whether a word has its capital only because it opens a sentence: "Residents said"."""
    if not words.istitle() or " " in words or re.search(r"[\w,][”\"]? $", before):
        return False
    if re.search(rf"[\w,] {re.escape(words)}\b", page):
        return False
    return words.endswith(("s", "ly", "ing")) or bool(
        re.search(rf" {re.escape(words.lower())}\b(?!\.\w)", page)
    )


def credited(source: Source, directory: Directory) -> list[str]:
    bylines = (directory.wire_called(name) for name in (source.publisher, *source.authors))
    found = (name for edge in _edges(source.text) for name, _ in _credits(edge, directory))
    return sorted({*filter(None, bylines), *found})


def without_credits(text: str, directory: Directory) -> str:
    """So that a short story is still the same text once it has gained or lost its credit."""
    if len(text) <= 2 * _EDGE:
        for _, credit in list(_credits(text, directory)):
            text = text.replace(credit, " ")
    return text


def _edges(text: str) -> list[str]:
    return [text] if len(text) <= 2 * _EDGE else [f"{text[:_EDGE]}…", f"…{text[-_EDGE:]}"]


def _credits(text: str, directory: Directory) -> Iterator[tuple[str, str]]:
    """Each name, with the words that credit it."""
    for match in _AGENCY.finditer(text):
        for part in match[match.lastgroup or 0].split("/"):
            if wire := directory.wire_called(part):
                yield wire, match[0]
    for match in _CHINESE_DATELINE.finditer(text):
        if voice := directory.voice_within(match[1]):
            yield voice, match[0]
    for match in _CHINESE_REPRINT.finditer(text):
        if name := chinese_name(match[1], directory, is_credit=True):
            yield name, match[0]
    for match in _ENGLISH_REPRINT.finditer(text):
        if name := english_name(match[1], directory):
            yield name, match[0]
