"""Masks phone numbers and e-mail addresses. Digits go only where their shape or a label says phone."""

import re

from crew.text.words import language_of

_EMAIL = re.compile(
    r"""(?<![a-z0-9._%+-]) (?<![a-z0-9]') (?P<name>[a-z0-9][a-z0-9._%+'-]{0,63})
    (?: [@＠] | [ ]?[\[(]at[\])][ ]? )
    (?: [a-z0-9-]{1,63} (?: \. | [ ]?[\[(]dot[\])][ ]? ) ){1,6}
    (?! (?:png|jpe?g|gif|svg|webp|service|js)\b ) [a-z]{2,24} (?![a-z0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
_ROLE = re.compile(
    r"info|contact|press|media|news|support|help|helpdesk|service|sales|office|admin|enquiries|inquiries|"
    r"security|privacy|legal|abuse|jobs|careers|hr|pr|ir|editor|editorial|webmaster|postmaster|no-?reply|"
    r"feedback|billing|admissions|team|git|root|user|kefu|jubao",
    re.IGNORECASE,
)
# A whole run of digit groups, so that a part of a longer number is never taken for a phone.
_DIGITS = re.compile(
    r"""(?=[\d(（+＋])
    (?: (?<![A-Za-z\d_=\#$€£¥￥+]) (?<![A-Za-z\d][-–./]) (?<!\d,)  # not inside a word, a price or a DOI
      | (?<=[- ]\d{4}/) | (?<=\d{8}[/,]) | (?<=[Tt]el\.) )  # but perhaps after another phone, or a label
    (?: [(（](?=\+?\d{1,5}[)）]) )? [+＋]? \d++
    (?: (?: [-.‑–－ \xa0] | [)）][- ]? | [ ]?\((?=\d{1,5}\)) ) \d++ )*+""",
    re.VERBOSE,
)
_SHAPE = re.compile(
    r"""\(?\+(?=(?:\D*\d){10})[1-9]\d{0,2}\)?(?:[-. ]?\(\d{1,4}\))?(?:[-. ]?\d){7,12}  # international
    | (?:1[-. ])? (?: \([2-9]\d\d\)[- ]?\d{3}[-. ]\d{4} | [2-9]\d\d([-.])\d{3}\1\d{4} )  # North America
    | (?:86[- ])? 1[3-9]\d (?: [- ]\d{4}[- ]\d{4} | \d{4}(?!0000)\d{4} )  # China, mobile
    | (?: 0[1-9]\d{1,2}- | \(0[1-9]\d{1,2}\)[ ]? ) \d{3,4}[- ]?\d{4}  # China, fixed
    | 0[1-7]\d{3}[ ]\d{3}[ ]?\d{3} | 0[1-7]\d{1,2}[ ]\d{3,4}[ ]\d{4}  # Britain
    | 04\d\d[ ]\d{3}[ ]\d{3}  # Australia
    | 0[1-7](?:[ .]\d\d){4}  # France
    """,
    re.VERBOSE,
)
_WHOLE_SHAPE = re.compile(rf"(?:{_SHAPE.pattern})(?=[ ]|$)", re.VERBOSE | re.ASCII)
_PHONE_LABEL = re.compile(
    r"(?:\b(?:tel|(?:tele|cell ?)?phone|mobile|cell|fax|whatsapp|wechat)(?: number| no)?(?: is| at| on)?"
    r"|\b(?:call|text|ring|reach|contact)(?:ed)?(?:(?: [\w.]+){0,3} (?:at|on))?"
    r"|(?:电话|電話|手机|手機|传真|微信)(?:号码?|號碼?)?[是为]?|联系方式[是为]?|致电|拨打)[\s.:：]*$",
    re.IGNORECASE,
)
_OTHER_LABEL = re.compile(
    r"(?:\b(?:is[bs]n(?:-1[03])?|doi|pmid|orcid|version|patent|serial|order|part|id|usd|eur|rmb|cny)\b"
    r"(?: number| no)?|书号|编号|单号|版本号?|人民币)[\s.:：#]*$"
    r"|(?:hotline|helpline|switchboard|toll.free|customer service|热线|客服|总机)[^\d.。,，;；\n]{0,14}$",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[A-Za-z%]|,\d{3}\b|/[A-Za-z]| ?(?:[元人次吨个米万亿年部台户]|[美欧日港]元|字节|公里)"
    r"| (?:dollars|euros|yuan|people|users|units|bytes|tonnes|tons|years|times|km|kg|[mb]illion)\b"
)
_NOT_A_PHONE = re.compile(
    r"(?:19|20)\d\d(?:[-. ]\d\d?[-. ]\d\d?(?: \d\d?)?|[- ](?:19|20)\d\d)"  # dates
    r"|\d\d?[-.]\d\d?[-.](?:19|20)\d\d|\+\d+ (?:19|20)\d\d-\d\d-\d\d.*"
    r"|\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}|\+?[1-9]\d{0,2}(?: \d{3})* 000|\+?\d{1,4}0{4,}(?<!\d{11})"  # amounts
    r"|(?:\+?1[-. ]?)?\(?(?:8(?:00|33|44|55|66|77|88)|400|0800)\)?[-. ][\d. -]+"  # free numbers
)
_PLAIN = str.maketrans("０１２３４５６７８９（）＋‑–－\xa0", "0123456789()+--- ")
_LOOK_BACK = 48
_MARKS = {"en": ("[e-mail removed]", "[phone removed]"), "zh": ("[邮箱已隐去]", "[电话已隐去]")}


def mask_contacts(text: str) -> str:
    """Role addresses such as press@, free numbers and numbers labelled as hotlines stay."""
    email, phone = _MARKS.get(language_of(text[:2000]), _MARKS["en"])
    text = _EMAIL.sub(lambda match: match[0] if _ROLE.fullmatch(match["name"]) else email, text)
    return _DIGITS.sub(lambda match: _masked_digits(match, phone), text)


def _masked_digits(match: re.Match[str], mark: str) -> str:
    if len(match[0]) < 7:
        return match[0]
    number, text = match[0].translate(_PLAIN), match.string
    before = text[max(0, match.start() - _LOOK_BACK) : match.start()]
    if _NOT_A_PHONE.fullmatch(number):
        return match[0]
    end = 0
    while shape := _WHOLE_SHAPE.match(number, end + bool(end)):  # a list of numbers, or one before "9 am"
        end = shape.end()
    if not end and _PHONE_LABEL.search(before) and 7 <= sum(map(str.isdigit, number)) <= 15:
        end = len(number)
    if not end or _OTHER_LABEL.search(before) or _UNIT.match(text, match.start() + end):
        return match[0]
    return mark + match[0][end:]
