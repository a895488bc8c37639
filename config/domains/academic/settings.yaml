# yaml-language-server: $schema=../../schemas/settings.json
# Two origins: on arXiv or PubMed, a paper's origin is its authors and not the host.
min_sources: 2
