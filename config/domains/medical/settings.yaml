# yaml-language-server: $schema=../../schemas/settings.json
# A claim about health needs three independent origins.
min_sources: 3
