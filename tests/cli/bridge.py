"""A topic, and two fictional publishers who agree on it."""

TOPIC = "When did the Velmora Bridge open?"
PAGES = {
    "gazette/bridge.md": "# The new bridge\n\nThe Velmora Bridge opened to traffic in 2019. "
    "Its builders had worked through three hard winters, and the town held a fair to thank them.\n",
    "courier/crossing.md": "# Crossing the river\n\nFerry owners fought the plan for a decade and lost. "
    "Traffic first crossed the Velmora Bridge when it opened in 2019.\n",
}


def write_library(folder):
    for name, text in PAGES.items():
        path = folder / "library" / name
        path.parent.mkdir(parents=True)
        path.write_text(text)
    return folder / "library"
