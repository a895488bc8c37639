"""A document's title and authors, less what programs make up and what only labels a page."""

import re

from crew.sources.formats.plain import one_line

_FILE_NAME = re.compile(
    r"microsoft \w+ - .*|(?:[a-z]:\\|file:|/\w+/).*|[\da-f-]{16,}|\S*_\S*_\S*"
    r"|.*\.(?:docx?|pdf|dvi|e?ps|tex|indd|qx[dp]|pptx?|xlsx?|od[tps]|rtf|txt|html?|md|wps|cdr|ai|pages|key)",
    re.IGNORECASE,
)
# What a program calls a new file, and the prompts in its templates.
_PLACEHOLDER = re.compile(
    r"(?:(?:untitled|new|blank|microsoft|ms|office|word|powerpoint|excel|wps|google|pdf|scanned|print|no|your"
    r"|document|presentation|spreadsheet|workbook|worksheet|book|sheet|slides?|layout|page|title|template"
    r"|anonymous|unknown|unspecified|none|null|default|about|here|click|to|add|insert|type|the|of"
    r"|präsentation|présentation|presentación|de|dokument|folie|diapositiva"
    r"|新建|无标题|無標題|未命名|标题|標題|文档|文檔|文件|文稿|演示|簡報|幻灯片|投影片|工作簿|工作表|模板|的)[\W\d_]*)+",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:(?:table|list) of )?(?:contents?|figures|tables)|index|abstract|(?:executive )?summary|introduction"
    r"|preface|foreword|acknowledge?ments|background|overview|agenda|outline|references|disclaimer"
    r"|(?:chapter|section|part|appendix) \w{1,5}\b.*|(?:\d{1,2}(?:\.\d+)+\.?|[1i]\.?) \D.*"
    r"|目 ?[录錄次]|(?:内容)?[摘提] ?要|[前引序] ?言|[绪緒] ?[论論]|概 ?述|第.{1,3}[章节節].*|一、.*",
    re.IGNORECASE,
)
_STAMP = re.compile(
    r"(?:(?:draft|final|strictly|private|confidential|preprint|proof|sample|specimen|copy|internal|official"
    r"|restricted|embargoed|approved|unclassified|for|use|only|do|not|cite|quote|circulate|distribute|or|and"
    r"|distribution|immediate|press|news|release|original|research|review|peer|article|paper|open|access"
    r"|accepted|manuscript|working|white|草[稿案]|征求意见稿|[内內]部|[资資]料|文件|[机機绝絕秘保]密|注意|[请請]勿外[传傳]"
    r"|仅供参考|样本))+",
    re.IGNORECASE,
)
_NO_AUTHOR = re.compile(
    r"admin\w*|.*\buser|owner|author|unknown|\(?anonymous\)?|python-\w+|openpyxl|lenovo|dell|hp|pc|.*用户",
    re.IGNORECASE,
)
_LONGEST_TITLE = 200


def title_in(value: str) -> str:
    """Empty if the value is no title, such as `PowerPoint Presentation`, `Contents` or `DRAFT`."""
    title = one_line(value)
    if len(title) > _LONGEST_TITLE or not any(map(str.isalnum, title)) or _FILE_NAME.fullmatch(title):
        return ""
    bare = re.sub(r"^\W+|\W+$", "", title)
    return "" if _PLACEHOLDER.fullmatch(bare) or _SECTION.fullmatch(bare) or is_stamp(bare) else title


def is_stamp(text: str) -> bool:
    """Whether the text says only what state or kind of document this is."""
    return bool(_STAMP.fullmatch(re.sub(r"[\W_]", "", text)))


def authors_in(value: str) -> tuple[str, ...]:
    names = re.split(r"[;；、，]| and ", one_line(value))
    if all(" " in name.strip() for part in names for name in part.split(",")):  # not `Doe, Jane`
        names = [name for part in names for name in part.split(",")]
    return tuple(name for name in map(str.strip, names) if name and not _NO_AUTHOR.fullmatch(name))
