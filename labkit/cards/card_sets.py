"""Finding and opening the 53 pictures in a folder that came from anywhere."""

import os
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from labkit.cards.card import CARDS, PICTURE_NAMES, VALUES
from labkit.cards.file_names import ParsedName, parse_name
from labkit.cards.pictures import Picture, shared_picture
from labkit.errors import BadType, BadValue

SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"}
DEEPEST_SUBFOLDER = 4
# Larger pictures are shrunk to this. A set of 53 scans could otherwise fill a gigabyte.
LONGEST_SIDE = 1050
# A picture must be unpacked whole before it can be shrunk. This allows for a camera's photo.
MOST_MEGAPIXELS = 25
MOST_FILES_NAMED = 8
NAMING_TIP = (
    "Pictures can be PNG, JPEG or GIF, with names like 2c.gif, 10H.jpg or ace_of_spades.png. "
    "The back is b.gif, or has a name like back.png or red_back.png."
)


def load_images(folder: str | Path | None = None) -> Mapping[str, Picture]:
    """The pictures in `folder`, by name: "2C" … "AS" and "back". All are RGBA, and of one size.

    A set from the web works as it comes. If pictures are missing, doubled, unreadable or too
    large, one ValueError names them all. With no folder you get labkit's own, which load once
    and are shared: copy one before you draw on it.
    """
    if folder is None:
        return _OWN_SET
    if not isinstance(folder, str | os.PathLike):
        raise BadType(f'load_images needs a folder, such as "my-cards", not {folder!r}.')
    return _open_set(Path(folder).expanduser())


class _OwnSet(Mapping[str, Picture]):
    """labkit's pictures. Each loads when it is first asked for, since all 53 take 19 MB."""

    def __getitem__(self, name: str) -> Picture:
        if name not in PICTURE_NAMES:
            raise KeyError(name)
        return shared_picture(name)

    def __iter__(self) -> Iterator[str]:
        return iter(PICTURE_NAMES)

    def __len__(self) -> int:
        return len(PICTURE_NAMES)

    def __repr__(self) -> str:
        return repr(dict(self))


_OWN_SET = _OwnSet()


def _open_set(folder: Path) -> dict[str, Picture]:
    from PIL import Image

    files = _files_by_name(folder)
    pictures = {}
    faults = []
    missing = [name for name in PICTURE_NAMES if name not in files]
    if missing:
        faults.append(f"Missing: {', '.join(missing)}.")
        faults += _unused_files(folder, files)
    for name, paths in files.items():
        if len(paths) > 1:
            faults.append(f"Doubled: {name} is {_listed(paths)}. Keep only one.")
        for path in paths:
            try:
                pictures[name] = _open_picture(folder / path)
            except Image.DecompressionBombError:
                faults.append(f"Too large: {path} is over {MOST_MEGAPIXELS} megapixels. Shrink it.")
            except (OSError, SyntaxError, ValueError):
                faults.append(f"Unreadable: {path} is damaged, locked, or not a picture.")
    if faults:
        lines = [f"The cards in {folder} cannot be used yet."]
        lines += [f"  {fault}" for fault in faults]
        if missing:
            lines.append(NAMING_TIP)
        raise BadValue("\n".join(lines))
    [(size, _)] = Counter(picture.size for picture in pictures.values()).most_common(1)
    return {name: pictures[name].resize(size, Image.Resampling.LANCZOS) for name in PICTURE_NAMES}


def _open_picture(path: Path) -> Picture:
    from PIL import Image, ImageOps

    # Opening reads only the size. Pillow's own warning about a large one names no file.
    no_warning = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    with no_warning, Image.open(path) as file:
        if file.width * file.height > MOST_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        # A photo may be stored on its side, with a note that says which way is up.
        picture = ImageOps.exif_transpose(file) or file
        if picture.mode == "I;16":  # A scanner's 65,536 greys would nearly all convert to white.
            picture = picture.point(lambda grey: grey / 256)
        picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return picture


def _unused_files(folder: Path, files: dict[str, list[Path]]) -> list[str]:
    """A line about the files that might be the missing pictures, if there are any."""
    used = _all_paths(files)
    likely = []
    other_pictures = []
    for path in _visible_files(folder):
        if path in used:
            continue
        parsed = parse_name(path)
        if parsed and parsed.name not in files:
            likely.append(path)
        elif _is_picture(path):
            other_pictures.append(path)
    named = likely + other_pictures
    if not named:
        return []
    listing = ", ".join(str(path) for path in named[:MOST_FILES_NAMED])
    if len(named) > MOST_FILES_NAMED:
        listing += f" and {len(named) - MOST_FILES_NAMED} more"
    return [
        f"Not used: {listing}. "
        "If one of these is a missing picture, give it a name and a format like those below."
    ]


def _files_by_name(folder: Path) -> dict[str, list[Path]]:
    """The best file for each name that has one, or several if they are equally good."""
    if folder.is_file():
        raise BadValue(f"{folder} is a file. Give the folder of cards; unzip a zip file first.")
    if not folder.is_dir():
        raise BadValue(f"There is no folder {folder.absolute()}.")
    found: dict[str, dict[Path, ParsedName]] = defaultdict(dict)
    for path, parsed in _parsed_names(folder).items():
        found[parsed.name][path] = parsed
    if not found:
        lines = [f"labkit can find no card pictures in {folder}.", *_unused_files(folder, {})]
        raise BadValue("\n".join([*lines, NAMING_TIP]))
    files = {name: _plainest(found[name]) for name in PICTURE_NAMES if name in found}
    if "back" in files:
        # Sets often offer a choice of backs, and any will do.
        files["back"] = [min(files["back"], key=lambda path: (len(path.stem), path))]
    homes = Counter(path.parent for path in _all_paths(files))
    whole_sets = [folder / home for home, count in homes.items() if count >= len(CARDS)]
    if len(whole_sets) > 1:
        raise BadValue(f"There are whole sets in {_listed(whole_sets)}. Give just one folder.")
    return files


def _all_paths(files: dict[str, list[Path]]) -> list[Path]:
    return list(chain.from_iterable(files.values()))


def _parsed_names(folder: Path) -> dict[Path, ParsedName]:
    """What each picture shows, leaving out jokers and strays."""
    parsed_names = {}
    uses: Counter[str] = Counter()
    for path in _visible_files(folder):
        if not _is_picture(path):
            continue
        parsed = parse_name(path)
        if parsed:
            parsed_names[path] = parsed
            uses.update(parsed.extras)
    return {path: parsed for path, parsed in parsed_names.items() if _belongs_to_set(parsed, uses)}


def _belongs_to_set(parsed: ParsedName, uses: Counter[str]) -> bool:
    if parsed.name == "back":
        return True
    # "poker_AD.png" is a card if a suit's worth of files say "poker". "ad_banner.png" is not.
    return all(word.isdigit() or uses[word] >= len(VALUES) for word in parsed.extras)


def _visible_files(folder: Path) -> Iterator[Path]:
    """Paths from `folder`, without the hidden files and __MACOSX that come in a zip."""
    for place, subfolders, files in os.walk(folder):
        here = Path(place).relative_to(folder)
        visible = sorted(name for name in subfolders if not name.startswith((".", "__")))
        subfolders[:] = visible if len(here.parts) < DEEPEST_SUBFOLDER else []
        yield from (here / name for name in sorted(files) if not name.startswith("."))


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _plainest(parsed_names: dict[Path, ParsedName]) -> list[Path]:
    """A plain name beats an alternate ("jack_of_clubs2"), and a folder beats its subfolders."""
    clutter = {path: (len(parsed.extras), len(path.parts)) for path, parsed in parsed_names.items()}
    return [path for path in clutter if clutter[path] == min(clutter.values())]


def _listed(paths: Sequence[Path]) -> str:
    return " and ".join(map(str, paths))
