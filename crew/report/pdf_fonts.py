"""Finds a font for every character of a PDF: our own for Western text, the system's for the rest."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import regex
from fontTools.ttLib import TTCollection, TTFont

from crew.errors import ConfigError, TwosourceError

VARIABLE = "TWOSOURCE_FONT"
CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
# How the file names of good fonts begin, best first. Any other font is tried after these.
_PREFERRED = (
    "notosanscjk-regular", "notosanscjksc-regular", "notosanssc-regular", "sourcehansanssc-regular",
    "sourcehansans-regular", "wqy-microhei", "wqy-zenhei",  # Linux
    "hiragino sans gb", "stheiti light", "songti",  # macOS
    "msyh.", "deng.", "simhei", "simsun.",  # Windows
    "dejavusans.", "arial unicode", "segoeui.", "seguisym", "arial.", "droidsansfallback",
)  # fmt: skip
_REGIONS = {"ja": "JP", "ko": "KR", "zh-tw": "TC", "zh-hant": "TC", "zh-hk": "HK"}
_NO_EMBEDDING = 0x0002


@dataclass(frozen=True)
class Face:
    path: Path
    number: int = 0
    """Its place in a collection."""


def own_face(weight: str = "Regular") -> Face:
    # Found without importing the package, which needs nothing of ours and has no types.
    name = f"font_source_sans_pro/files/SourceSansPro-{weight}.ttf"
    return Face(Path(str(distribution("font-source-sans-pro").locate_file(name))))


def font_folders() -> list[Path]:
    home = Path.home()
    shared = os.getenv("XDG_DATA_DIRS", "").split(os.pathsep)
    data = [os.getenv("XDG_DATA_HOME") or home / ".local/share", "/usr/share", "/usr/local/share", *shared]
    return [
        *(Path(folder, "fonts") for folder in data if folder),
        home / ".fonts",
        *(Path(root, "Library/Fonts") for root in (home, "/", "/System")),
        Path(os.getenv("WINDIR", "C:/Windows"), "Fonts"),
        Path(os.getenv("LOCALAPPDATA") or home / "AppData/Local", "Microsoft/Windows/Fonts"),
    ]


def faces_for(text: str, language: str) -> dict[str, Face]:
    """The face for each character of `text`. One that no font has is left out."""
    wanted, found = set(text), dict[str, Face]()
    for face, characters in _candidates(_REGIONS.get(language.lower(), "SC")):
        found |= dict.fromkeys((wanted - found.keys()) & characters, face)
        if len(found) == len(wanted):
            return found
    # A rare character can be shown by its code; a language cannot.
    east_asian = sorted(filter(CJK.match, wanted))
    missing = [character for character in east_asian if character not in found]
    if len(missing) > len(east_asian) / 2:
        raise TwosourceError(
            f"The PDF needs a Chinese, Japanese or Korean (CJK) font for characters such as {missing[0]}, "
            "and none was found. Install one (on Debian or Ubuntu: apt install fonts-noto-cjk), or set "
            f"{VARIABLE} to a .ttf, .otf or .ttc file; then run `twosource render RUN_DIR --format pdf`. "
            "DOCX and HTML need no font."
        )
    return found


def _candidates(region: str) -> Iterator[tuple[Face, set[str]]]:
    """Each font is opened only when those before it were not enough."""
    paths = [own_face().path]
    if named := os.getenv(VARIABLE, "").strip():
        paths.append(Path(named).expanduser())
        if not _read(paths[-1], region):
            raise ConfigError(
                f"{VARIABLE} names {named}, which is not a font that can be embedded. "
                "Set it to a .ttf, .otf or .ttc file, or unset it."
            )
    yield from filter(None, (_read(path, region) for path in paths))
    yield from filter(None, (_read(path, region) for path in _installed()))


def _installed() -> list[Path]:
    def rank(path: Path) -> tuple[int, bool, str]:
        name = path.name.lower()
        place = next((n for n, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED))
        return place, any(style in name for style in ("bold", "italic", "oblique", "mono")), name

    paths = {Path(root, name) for top in font_folders() for root, _, names in os.walk(top) for name in names}
    fonts = [path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc", ".otc")]
    # macOS's LastResort claims every character, and draws a box for each.
    return sorted((path for path in fonts if "lastresort" not in path.name.lower()), key=rank)


def _read(path: Path, region: str) -> tuple[Face, set[str]] | None:
    """The file's face for the region, and its characters. None unless it has outlines that we may embed."""
    try:
        with path.open("rb") as file:
            is_collection = file.read(4) == b"ttcf"
            file.seek(0)
            fonts = TTCollection(file, lazy=True).fonts if is_collection else [TTFont(file, lazy=True)]
            names = [(font["name"].getDebugName(1) or "").split() for font in fonts]
            number = next((n for n, words in enumerate(names) if region in words), 0)
            font = fonts[number]
            is_plain = ("glyf" in font or "CFF " in font) and not any(
                t in font for t in ("sbix", "COLR", "CBDT")
            )
            if not is_plain or font["OS/2"].fsType & 0xF == _NO_EMBEDDING:
                return None
            return Face(path, number), set(map(chr, font.getBestCmap()))
    except Exception:  # noqa: BLE001 - fontTools has no one error for a damaged file
        return None
