# yaml-language-server: $schema=../../schemas/sources.json
# In a list, `...` stands for the default list. `web` is Tavily when its key is set, else DuckDuckGo.

search: [web, arxiv]

max_age_days: null   # the paper that settled a question may be decades old

prefer: [..., doi.org, arxiv.org, nature.com, science.org, pnas.org, aclanthology.org, acm.org, ieee.org, cnki.net]

tiers:
  trusted: [
    ...,
    # Publishers and societies
    annualreviews.org, royalsocietypublishing.org, tandfonline.com, journals.sagepub.com, elifesciences.org,
    iopscience.iop.org, rsc.org, ams.org, siam.org, aaai.org, ijcai.org, thecvf.com, aeaweb.org, apa.org,
    nber.org, nationalacademies.org, projecteuclid.org,
    # Chinese
    cqvip.com, ncpssd.cn, chinaxiv.org, scichina.com, ccf.org.cn, jos.org.cn, cast.org.cn,
  ]
  # Essay mills and study notes
  blocked: [..., ukessays.com, bartleby.com, ivypanda.com, gradesfixer.com, chegg.com, quizlet.com]
