"""What surrounds an article: teasers for other pages, buttons and small print, and its credits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from lxml.html import HtmlElement

from crew.sources.formats.structure import unmarked

_CREDIT = re.compile(
    r"(?<![\u4e00-\u9fff])(?:本文|文章|稿件|信息|内容|新闻)?(?:[来來]源|稿源|出处)\s*[:：|｜]\s*"
    r"(?!作者|责任|编辑|发布|时间|字号|浏览|点击|\d{4}\D\d)[\w《“「@][\w.·》”」-]{1,24}"
    r"|(?:本文)?(?:转载|轉載|摘编)自\s*[:：]?\s*[\w.·《》“”「」-]{2,30}"
    r"|^(?:By .{0,60}|Source: )?(?:\(?Reuters\)?|(?:The )?Associated Press|Agence France-Presse|AFP|Xinhua)$"
    r"|^Source: [A-Z][\w .&-]{1,40}$|(?:Copyright|©)[ ©]+\d{4} (?:The Associated Press"
    r"|(?:Thomson )?Reuters|AFP)"
    r"|^This (?:article|story|post|piece|report) (?:was |is |has been )?(?:(?:originally|first) "
    r"(?:appeared|published|ran|posted)|republished|reprinted)\b.{3,120}",
    re.MULTILINE,
)
_SMALL_PRINT = re.compile(
    r"\W*(?:(?:责任编辑|责编|编辑|校对|审核|分享到|扫一扫|上一篇|下一篇"
    r"|[相关推荐延伸]{2}阅读|制作单位)\s*(?:[:：].{0,60})?"
    r"|(?:免责|特别|版权|郑重)声明\s*[:：】].*(?:本站|本网|平台|转载|作者|观点).*"
    r"|网友评论仅供.*|.{0,40}未经.{0,8}授权.{0,8}转载.{0,20}"
    r"|notice: the content above .*|copyright\W+\d{4}.{0,60}all rights reserved|举报|打印|返回顶部|关闭窗口"
    r"|advertisement|sponsored links|share this(?: article| story)?|print article|text size"
    r"|story continues below(?: advertisement)?)\W*",
    re.IGNORECASE,
)
_MORE = re.compile(
    r"\W*(?:(?:相关|相關|推荐|热门|延伸|精彩)(?:阅读|文章|新闻|新聞|推荐|资讯)"
    r"|.{0,4}(?:资讯|为[你您])推荐|猜你喜欢|(?:热门|热点|点击|阅读|新闻){1,2}排行榜?"
    r"|related(?: articles?| stor(?:y|ies)| posts| links| content| coverage| news| reading)?"
    r"|(?:read|see) (?:more|also|next)"
    r"|more stories|recommended(?: stories| for you)?"
    r"|you (?:may|might) also (?:like|be interested in)|most popular)\W*",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(r"(?:\.\.\.|…)\W*(?:详细|详情|全文|read more)?|[\[【]详细|阅读全文", re.IGNORECASE)
_AFTERWORD = re.compile(
    "aside|comment|author|bio|foot|news-?letter|subscri|copyright|disclaim|sidebar", re.IGNORECASE
)
LINKED_HEADLINES = ".//*[self::h2 or self::h3 or self::h4][.//a or ancestor::a]"
_HEADLINE = 10  # letters
_LONGEST_TEASER = 400
_NEAR = 12  # lines before and after an article in which its credits and date stand


def drop_teasers(tree: HtmlElement) -> None:
    """Remove runs of cards that each lead to another page; beside a short article they outweigh it."""
    runs: dict[tuple[HtmlElement, str], list[HtmlElement]] = defaultdict(list)
    for card in tree.xpath("//li[.//a] | //div[.//a] | //dl[.//a] | //article[.//a]"):
        if _is_teaser(card):
            runs[card.getparent(), card.tag].append(card)
    for cards in runs.values():
        if len(cards) >= 3:
            for card in cards:
                card.drop_tree()


def drop_related(tree: HtmlElement) -> None:
    """Remove each box of links under a heading such as "Related Stories", and join what it divides."""
    for text in tree.xpath("//text()[string-length(normalize-space()) < 40][normalize-space()]"):
        if text.is_tail or not _MORE.fullmatch(text.strip()):
            continue
        heading = _with_wrappers(text.getparent())
        siblings = [] if (heading.tail or "").strip() else heading.itersiblings()
        entries = list(takewhile(_is_entry, siblings))
        if not any(map(_size, entries)):
            continue
        for entry in entries:
            entry.drop_tree()
        box = _with_wrappers(heading)
        before, after = _part(box.itersiblings(preceding=True)), _part(box.itersiblings())
        box.drop_tree()
        if before is not None and after is not None and before.tag == after.tag:
            before.extend(list(after))


def _with_wrappers(element: HtmlElement) -> HtmlElement:
    """The outermost element, below the body, that holds no other text."""
    for outer in element.iterancestors():
        if outer.tag in ("body", "html") or _size(outer) > _size(element):
            break
        element = outer
    return element


def _is_entry(element: HtmlElement) -> bool:
    """Whether it is empty, mostly links, or cards with a linked headline and a few words each."""
    size = _size(element)
    headlines = element.xpath(LINKED_HEADLINES)
    return 2 * sum(map(_size, element.iter("a"))) >= size or size < _LONGEST_TEASER * len(headlines)


def _part(siblings: Iterable[HtmlElement]) -> HtmlElement | None:
    """The holder of an article's paragraphs, if the nearest sibling with any text is one or wraps one."""
    nearest = next((sibling for sibling in siblings if _size(sibling)), None)
    for element in [] if nearest is None else nearest.iter("*"):
        if _AFTERWORD.search(f"{element.tag} {element.get('class')} {element.get('id')}"):
            return None
        paragraphs = [one.text_content().strip() for one in element.iterchildren("p")]
        if paragraphs:
            return element if _is_prose(paragraphs) else None
    return None


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _is_teaser(card: HtmlElement) -> bool:
    text = "".join(card.text_content().split())
    if len(text) > _LONGEST_TEASER or card.find(".//h1") is not None:
        return False
    if not _CUT_SHORT.search(text) and card.find(".//img") is None:
        return False
    for link in card.iter("a"):
        label = "".join(link.text_content().split())
        if len(label) >= _HEADLINE and not link.get("href", "#").startswith("#"):
            in_a_sentence = (link.tail or "").strip() or (link.getparent().text or "").strip()
            if not in_a_sentence:
                return True
    return False


def without_small_print(lines: Sequence[str]) -> list[str]:
    """Less notices, and the headlines after a heading such as "Related Stories" until the prose resumes."""
    kept = []
    in_headlines = False
    for number, line in enumerate(lines):
        text = unmarked(line)
        if number > 1 and _MORE.fullmatch(text):
            if not _is_prose(lines[number + 1 : number + _NEAR]) and not _is_prose(lines[number + 1 :]):
                break
            in_headlines = True
        elif in_headlines and line.startswith("- "):
            continue
        else:
            in_headlines = False
            if not _SMALL_PRINT.fullmatch(text) or _CREDIT.search(text):
                kept.append(line)
    return kept


def _is_prose(lines: Sequence[str]) -> bool:
    return 3 * sum(len(line) for line in lines if line.endswith((".", "。", "”"))) > sum(map(len, lines))


def margins(article: Sequence[str], page: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The page's lines around the article's opening, and around its end."""
    ordered = sorted(article, key=len)
    prose = {line.replace(" ", "") for line in article if len(line) >= min(40, len(ordered[-1]))}
    found = [number for number, line in enumerate(page) if line.replace(" ", "") in prose]
    if not found:
        return page[:_NEAR], []
    return page[max(0, found[0] - _NEAR) : found[0] + 1], page[found[-1] : found[-1] + _NEAR]


def lost_credits(text: str, around: Sequence[str]) -> list[str]:
    """Credits such as `来源：新华社`, which stand outside the main text but say whose story it is."""
    lines = "\n".join(line for line in around if len(line) < 200)
    credits = (" ".join(match[0].split()).replace("： ", "：") for match in _CREDIT.finditer(lines))
    return [credit for credit in dict.fromkeys(credits) if not _is_stated(credit, text)][:2]


def _is_stated(credit: str, text: str) -> bool:
    """As words of its own, and not run together with the next field of a byline."""
    spaced = " ?".join(map(re.escape, credit.replace("：", "： ").split()))
    return bool(re.search(rf"(?<!\w){spaced}(?!\w)", text))
