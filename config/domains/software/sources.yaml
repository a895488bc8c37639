# yaml-language-server: $schema=../../schemas/sources.json
# In a list, `...` stands for the default list. `web` is Tavily when its key is set, else DuckDuckGo.

search: [web, github]

max_age_days: 1825   # five years; a page without a date is kept

prefer: [..., readthedocs.io, docs.rs, pkg.go.dev, developer.mozilla.org, docs.python.org, github.com]

tiers:
  trusted: [
    ...,
    # Languages and runtimes
    python.org, rust-lang.org, openjdk.org, kotlinlang.org, typescriptlang.org, php.net, ruby-lang.org,
    swift.org, llvm.org, gnu.org, isocpp.org, ecma-international.org,
    # Projects and foundations
    apache.org, kernel.org, cncf.io, debian.org, git-scm.com, nginx.org, redis.io, duckdb.org, mariadb.org,
    mongodb.com, react.dev, vuejs.org, djangoproject.com, pytorch.org, developer.apple.com,
    # Security and the trade press
    cve.org, owasp.org, osv.dev, lwn.net,
    # Chinese
    openatom.org, openeuler.org, openharmony.cn, paddlepaddle.org.cn, docs.pingcap.com, oceanbase.com,
    developers.weixin.qq.com, cnvd.org.cn, cnnvd.org.cn,
  ]
  # Download portals
  blocked: [..., softonic.com, download.csdn.net, wenku.csdn.net]
