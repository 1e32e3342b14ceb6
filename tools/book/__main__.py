"""Build the book from the notebooks' stored outputs. Any warning fails the build."""

import argparse
import sys

from tools.book.site import build_site
from tools.lessons import ROOT


def main() -> int:
    argparse.ArgumentParser(prog="python -m tools.book", description=__doc__).parse_args()
    site = ROOT / "build" / "book"
    status = build_site(ROOT, site)
    if status == 0:
        print(f"The book is at {(site / 'index.html').as_uri()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
