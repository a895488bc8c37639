# yaml-language-server: $schema=../../schemas/settings.json
# Only the values that you change here count. The rest follow the installed release.
# A claim about health needs three independent origins.
min_sources: 3
