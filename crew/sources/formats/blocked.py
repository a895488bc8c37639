"""Pages that stand in the way of the one asked for.

An article may discuss paywalls or quote an error message. What marks a blocked page is that it addresses the
visitor, and that the page has little else to say.
"""

import re

from crew.sources.formats.plain import SENTENCE_BREAK
from crew.sources.formats.structure import FENCE, unmarked
from crew.text.words import estimate_tokens

PAYWALL = "a paywall"
_SIGNS = {
    "a bot check": (
        r"(?:verify(?:ing)?|confirm|prove|make sure|making sure)(?: that)? you(?: are|'re) "
        r"(?:a |not a )?(?:human|robot|bot)|are you a (?:robot|human)\?|checking your browser"
        r"|checking if the site connection|review the security of your connection"
        r"|unusual (?:traffic|activity) from your|complete the (?:security check|captcha)"
        r"|(?:you have|you've|your (?:request|ip|access)(?: address)? has) been (?:blocked|denied)"
        r"|you don't have permission to access|access to this page has been denied|cloudflare ray id"
        r"|security service to protect|press (?:&|and) hold|incapsula incident|performing security verif"
        r"|请(?:先)?(?:完成|进行|输入|通过).{0,6}验证|(?:拖动|按住).{0,4}滑块|完成验证后|当前环境异常"
        r"|[您你]的?.{0,8}(?:访问|请求|网络环境|操作).{0,6}(?:异常|频繁|拦截)|(?:确认"
        r"|验证)[您你].{0,3}(?:真人|机器人)"
    ),
    "needs JavaScript": (
        r"(?:please|you (?:need to|must)) (?:enable|turn on) (?:javascript|js)\b"
        r"|enable javascript (?:and|to) "
        r"|javascript (?:is|has been|must be) (?:disabled|required|enabled|not available)"
        r"|this (?:site|website|page|app\w*) (?:requires|needs) javascript|without javascript enabled"
        r"|(?:请|需要)(?:先|您)?(?:启用|开启|打开).{0,6}javascript"
    ),
    PAYWALL: (
        r"(?:subscribe|sign in|sign up|log ?in|register|create an? (?:free )?account|become a member)"
        r"(?: now| today| for free)? to (?:continue|keep reading|unlock|(?:read|view|access|see) "
        r"(?:th(?:is|e)|more|on\b))|to (?:continue"
        r"|keep) reading(?: this \w+)?,? (?:please|subscribe|sign|log|you)"
        r"|this (?:\w+ )?(?:article|content|story|post) is (?:only |exclusively )?"
        r"(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:\w+ )?(?:subscribers|members)"
        r"|you(?: have|'ve) (?:reached|used|read) (?:all )?(?:of )?your .{0,30}(?:limit|articles?|stories)"
        r"|already (?:an? )?(?:paid )?(?:subscriber|member)\?|subscribe to read"
        r"|you must be logged in to (?:view|read)"
        r"|(?:登录|登陆|订阅|付费|购买|注册|开通.{0,4}会员|开通vip)后?[，,]?(?:即可|才能|可以?|方可)?"
        r"(?:继续阅读|(?:阅读|查看|解锁|畅读)(?:全文|全部|完整|剩余))|本文.{0,6}(?:付费"
        r"|会员|订阅用户|订户)(?:内容|文章|专享|可)"
        r"|请先?登录后|试读(?:已)?结束|订阅后继续"
    ),
    "a cookie wall": (
        r"\b(?:we|this (?:web)?site)(?: and our (?:\d+ )?partners)? (?:uses?|stores?) (?:\w+ )?cookies"
        r"|(?:accept|reject|allow) (?:all )?cookies|(?:accept|reject) all\b|we value your privacy"
        r"|manage (?:your )?(?:cookie|privacy|consent) (?:settings|preferences)|please enable cookies"
        r"|you (?:agree|consent) to (?:our|the) use of cookies"
        r"|(?:我们|本网?站).{0,8}使用.{0,3}cookie|(?:接受|同意)(?:所有|全部|我们使用) ?cookie"
    ),
    "page not found": (
        r"\bpage (?:that )?you(?:'re|'ve| are| were| have)? (?:looking for|requested|trying to \w+)"
        r"|(?:this|that|the requested) (?:page|article|url|content|story)\b.{0,40}(?:not be found|not found"
        r"|(?:does not|doesn't|no longer) exists?|(?:no longer|not|isn't) available|been (?:removed|deleted))"
        r"|we (?:can't|couldn't|cannot|could not)(?: seem to)? find (?:the|that|this"
        r"|what)|^\W*(?:404\W*)?page not found"
        r"|this domain (?:name )?(?:is|may be) for sale"
        r"|(?:[您你].{0,4}(?:访问|查找|浏览|请求|查看|找)的|该|此|抱歉[，,！!]?)(?:页面|网页|文章|内容)"
        r".{0,8}(?:不存在|删除|找不到|未找到|失效|无法查看|走丢|下线)|找不到.{0,6}(?:页面"
        r"|网页)|^页面(?:不存在|未找到|走丢)"
    ),
}
_TITLES = {
    "a bot check": (
        r"just a moment|attention required|access denied|are you a robot|(?:403 )?forbidden|security check"
        r"|pardon our interruption|(?:百度)?安全验证|人机验证|访问验证|请稍候"
    ),
    "page not found": (
        r"(?:(?:error )?404\W*(?:error)?\W*)?(?:(?:page|file|article) )?not found|(?:error )?404(?: error)?"
        r"|(?:404\W*)?(?:页面(?:不存在|未找到|找不到了?|没有找到)|找不到(?:页面|网页))|404(?:页面|错误)"
    ),
    "a cookie wall": r"before you continue(?: to \w+)?",
}
_FIELD = re.compile(r"\{\{[^{}\n]{1,200}\}\}|\$\{[^{}\n]{1,200}\}|\{%[^{}\n]{1,200}%\}|<%[^%\n]{1,200}%>")
_QUOTED = re.compile(r'"[^"\n]{0,200}"|“[^”\n]{0,200}”|「[^」\n]{0,200}」|‘[^’\n]{0,200}’')
_ADDRESSES_VISITOR = re.compile(r"\b(?:you|your|we|our|us|please|sorry)\b|[您你请]|我们|抱歉")
_REPORTED = re.compile(
    r"\b(?:says?|said|tells?|told|asks?|asked|asking|shows?|displays?|messages?|prompts?|banners?|readers"
    r"|visitors|users|when|means)\b|显示|弹出|要求|读者|用户|网友"
)
_SENTENCE_END = (".", "。", "!", "！", "…", '"', "”")
_LONGEST_BLOCKED = 1000  # tokens
_SHORTEST_STATEMENT = 9  # tokens; below it, a line is a label or a button
_SUBSTANCE = 90  # tokens of statements, which make a page worth reading
_LONGEST_TEASER = 200


def obstacle(title: str, text: str) -> str | None:
    """Why this is not the page that was wanted, in a few words; None if it is."""
    if len(text) > 8 * _LONGEST_BLOCKED or estimate_tokens(text) > _LONGEST_BLOCKED:
        return None
    if _is_unfilled(text):
        return "needs JavaScript"
    text = "\n".join(map(unmarked, text.splitlines()))
    sentences = SENTENCE_BREAK.split(_QUOTED.sub("“”", text).lower().replace("’", "'"))
    signs = [_sign(sentence) for sentence in sentences]
    substance = sum(_substance(s) for s, sign in zip(sentences, signs, strict=True) if not sign)
    ends_at_paywall = PAYWALL in signs and not any(map(_substance, sentences[signs.index(PAYWALL) + 1 :]))
    if substance >= (_LONGEST_TEASER if ends_at_paywall else _SUBSTANCE):
        return None
    heading = re.split(r" [-–—·] |[|_｜]", title.lower())[0].strip(" .!?…！")
    named = [reason for reason, form in _TITLES.items() if re.fullmatch(form, heading)]
    named += [reason for reason in _SIGNS if reason in signs]
    if substance >= _SUBSTANCE / 3 and not heading.startswith("before you continue"):
        # A short page may well carry these banners beside all that it has to say.
        named = [reason for reason in named if reason not in ("a cookie wall", "needs JavaScript")]
    return named[0] if named else None


def _is_unfilled(text: str) -> bool:
    """Whether it is mostly the fields of a template. A manual shows such fields as code, or among prose."""
    rest, fields = _FIELD.subn("", "".join(text.split(FENCE)[::2]))
    substance = sum(map(_substance, SENTENCE_BREAK.split(rest)))
    is_template = fields >= 2 or (fields == 1 and any(map(_FIELD.fullmatch, text.splitlines())))
    return is_template and substance < 5 * fields and substance < _SUBSTANCE


def _sign(sentence: str) -> str | None:
    for reason, form in _SIGNS.items():
        if (match := re.search(form, sentence)) and not _REPORTED.search(sentence, 0, match.start()):
            return reason
    return None


def _substance(sentence: str) -> int:
    tokens = estimate_tokens(sentence)
    is_statement = tokens >= _SHORTEST_STATEMENT and (sentence.endswith(_SENTENCE_END) or " | " in sentence)
    return tokens if is_statement and not _ADDRESSES_VISITOR.search(sentence) else 0
