# yaml-language-server: $schema=../schemas/sources.json
# Any key of sources.yaml may stand here.
# In a list, `...` stands for the default list. `web` is Tavily when its key is set, else DuckDuckGo.

search: [web]        # add arxiv, github, wikipedia or a plugin

max_age_days: null   # a page known to be older is not used

prefer: [...]        # sites whose hits come first, as in [..., example.org]

tiers:
  trusted: [...]     # one of these alone gives a claim medium confidence
  blocked: [...]     # never read
