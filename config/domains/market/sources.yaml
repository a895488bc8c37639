# yaml-language-server: $schema=../../schemas/sources.json
# In a list, `...` stands for the default list. `web` is Tavily when its key is set, else DuckDuckGo.

search: [web, wikipedia]   # Wikipedia for who owns and makes what

max_age_days: 1095   # three years; a page without a date is kept

prefer: [..., sec.gov, reuters.com, ft.com, bloomberg.com, stats.gov.cn, cninfo.com.cn, hkexnews.hk, caixin.com]

tiers:
  trusted: [
    ...,
    # Exchanges and central banks
    nyse.com, londonstockexchange.com, jpx.co.jp, stlouisfed.org, bankofengland.co.uk, boj.or.jp,
    # The business press and research firms
    reuters.com, bloomberg.com, ft.com, wsj.com, economist.com, nikkei.com, spglobal.com, gartner.com, idc.com,
    counterpointresearch.com, pewresearch.org,
    # Chinese
    cninfo.com.cn, sse.com.cn, szse.cn, hkexnews.hk, caixin.com, yicai.com, stcn.com, cs.com.cn, cnnic.net.cn,
    caam.org.cn,
  ]
  # Self-service press releases, and investors' chat
  blocked: [..., openpr.com, einpresswire.com, stocktwits.com, guba.eastmoney.com]
