# yaml-language-server: $schema=../../schemas/sources.json
# Only the values that you change here count. The rest follow the installed release.
# In a list, `...` stands for the default list. `web` is Tavily when its key is set, else DuckDuckGo.

search: [web, pubmed]
plugins:
  # Needs no key. With one from NCBI, add `api_key: "${NCBI_API_KEY}"` to the options.
  pubmed: {retriever: PubMedRetriever, kind: papers, options: {top_k_results: 5}}

max_age_days: 3650   # ten years; a page without a date is kept

prefer: [..., cochranelibrary.com, who.int, nice.org.uk, nih.gov, cdc.gov, fda.gov, nhc.gov.cn, nmpa.gov.cn]

tiers:
  trusted: [
    ...,
    # Guidelines and reference works
    cochrane.org, nice.org.uk, sign.ac.uk, uspreventiveservicestaskforce.org, msdmanuals.com, uptodate.com,
    mayoclinic.org, clevelandclinic.org, medicines.org.uk,
    # Societies and their journals
    acpjournals.org, ahajournals.org, escardio.org, diabetesjournals.org, ascopubs.org, esmo.org, nccn.org,
    idsociety.org, aap.org, acog.org, cmaj.ca, europepmc.org,
    # Chinese
    chinacdc.cn, cma.org.cn, yiigle.com, medjournals.cn, cde.org.cn, chictr.org.cn, csco.org.cn, msdmanuals.cn,
  ]
  # Sellers of remedies, and answers from anyone
  blocked: [..., naturalnews.com, mercola.com, greenmedinfo.com, quora.com, zhidao.baidu.com, 120ask.com]
