"""Draw the 53 pictures again, and save them where labkit loads them from."""

import argparse
from pathlib import Path

from labkit.cards.card import PICTURE_NAMES
from labkit.cards.drawing.faces import draw
from labkit.cards.pictures import original_pictures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m labkit.cards.drawing", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=original_pictures(), help="save them here instead"
    )
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in PICTURE_NAMES:
            draw(name).save(folder / f"{name}.png", optimize=True)
    except OSError as error:
        parser.exit(1, f"The pictures could not be saved in {folder}: {error}\n")
    print(f"Drew {len(PICTURE_NAMES)} pictures in {folder}")


if __name__ == "__main__":
    main()
