# yaml-language-server: $schema=schemas/sources.json
# Where twosource searches, how it reads pages, and whom it trusts.
# Your copy needs only the keys that you change. A list replaces the default list, unless it holds `...`,
# which stands for that list: `blocked: [..., example.com]`. What a domain adds that way is added to your list too.

# Searched together: any of duckduckgo, tavily, searxng, serpapi, perplexity, arxiv, pubmed, github, wikipedia and
# your plugins, or `advanced` for all that are configured. `web` is tavily when its key is set, else duckduckgo.
# --search and SEARCH_API come first.
search: [web]

# Any crewai-tools search tool or langchain-community retriever, under a name for `search`. For example:
#   serper: {tool: SerperDevTool, options: {n_results: 10}}    # needs SERPER_API_KEY
plugins: {}

# Asked in order, with a notice, when DuckDuckGo blocks a search or finds nothing; [] asks none.
duckduckgo_fallback: [brave, mojeek, yahoo]

# Not indexed under --sources, like hidden files. Sphinx keeps a second copy of every page in _sources.
skip_folders: [node_modules, __MACOSX, _sources, _static]

# Tried in order until one gives the page's text. A third party is used only when its key is set:
# FIRECRAWL_API_KEY or JINA_API_KEY.
readers: [direct, firecrawl, jina]

search_limits:
  hits: 10                # for one query, from all back ends together; matching local files are all kept
  hits_per_publisher: 3   # a publisher's further hits only fill places that nobody else takes
  seconds: 10             # then a web back end counts as failed for that query
  wait_seconds: 75        # for a back end that answers "too many requests"

page_limits:
  seconds: 20             # for each reader, with redirects and parsing; waiting for a turn is not counted
  megabytes: 10           # after decompression; also for local files
  redirects: 5
  pdf_pages: 100          # the rest of a PDF is left out, with a notice
  min_tokens: 15          # a web page with less text (about ten words) counts as unreadable

user_agent: "Mozilla/5.0 (compatible; twosource/0.1; research assistant)"
# Your e-mail or web address. It is added to the user agent, so every site that is read sees it.
# Without one, Wikipedia allows 10 searches a minute.
contact: null

# Links to private and loopback addresses are refused, except on these hosts or in these ranges, such as
# wiki.corp.example or 10.20.0.0/16. Your SearXNG server and your proxy need no entry.
allow_hosts: []

cache:                    # --no-cache goes without
  page_hours: 24
  query_hours: 6
  megabytes: 500

manners:
  robots: true            # obey robots.txt, with a Crawl-delay of up to 10 seconds
  host_requests: 2        # in flight to one site
  host_per_minute: 120
  services: {}            # requests a minute where your plan differs from the free one, as in tavily: 1000

prefer: []                # domains whose hits come first
allow_only: []            # if any are listed, no other domain is read
blocked_keywords: []      # a page with one of these in its address, title or text is not used
max_age_days: null        # a page known to be older is not used
hide_contacts: true       # mask private people's phone numbers and e-mail addresses

# An entry is a domain, which covers its subdomains, or the name of a local publisher or first-level folder.
# The most specific entry wins, and blocked wins a tie. Everything else is ordinary.
tiers:
  # One trusted source gives a claim medium confidence. It never verifies a claim alone.
  trusted: [
    # Governments and international bodies
    gov, mil, int, gov.uk, nhs.uk, parliament.uk, gov.au, govt.nz, gc.ca, canada.ca, gov.in, gov.sg, gov.ie,
    gov.za, gov.br, go.jp, go.kr, gouv.fr, bund.de, admin.ch, europa.eu, gov.cn, gov.hk, gov.mo, gov.tw,
    un.org, unesco.org, worldbank.org, imf.org, oecd.org, wto.org, iea.org, ipcc.ch, bis.org,
    # Universities and academies
    edu, ac.uk, edu.au, ac.nz, ac.jp, ac.kr, edu.sg, ethz.ch, mpg.de, cern.ch,
    edu.cn, ac.cn, cas.cn, cae.cn, cssn.cn, edu.hk, edu.tw,
    # Journals and archives of papers
    nature.com, science.org, cell.com, pnas.org, thelancet.com, nejm.org, bmj.com, jamanetwork.com,
    cochranelibrary.com, plos.org, sciencedirect.com, link.springer.com, onlinelibrary.wiley.com,
    academic.oup.com, cambridge.org, jstor.org, aps.org, acs.org, ieee.org, acm.org, usenix.org,
    aclanthology.org, jmlr.org, neurips.cc, mlr.press, arxiv.org,
    cnki.net, wanfangdata.com.cn, sciengine.com,
    # Standards and official documentation
    iso.org, ietf.org, rfc-editor.org, w3.org, whatwg.org, unicode.org, developer.mozilla.org,
    docs.python.org, peps.python.org, sqlite.org, postgresql.org, dev.mysql.com, docs.kernel.org,
    doc.rust-lang.org, go.dev, nodejs.org, kubernetes.io, docs.docker.com, docs.oracle.com, docs.github.com,
    learn.microsoft.com, docs.aws.amazon.com, cloud.google.com, developer.android.com,
    help.aliyun.com, developer.huawei.com,
  ]
  # Never read: feeds and videos behind a login, document dumps, homework sites and satire.
  blocked: [
    facebook.com, instagram.com, tiktok.com, pinterest.com, x.com, twitter.com, youtube.com, youtu.be,
    douyin.com, kuaishou.com, xiaohongshu.com,
    scribd.com, coursehero.com, studocu.com, academia.edu, answers.com, brainly.com,
    wenku.baidu.com, docin.com, doc88.com, book118.com,
    theonion.com, babylonbee.com,
  ]
