owners: {}
voices: {}
wires: {}
archives: []
repositories: []
platforms: []
user_written: []
