# yaml-language-server: $schema=../schemas/settings.json
# Any key of settings.yaml may stand here.

# Independent origins that a verified claim needs: 2 or more.
min_sources: 2
