"""The pages of the manual, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def found(pattern, pages=PAGES):
    texts = (page.read_text(encoding="utf-8") for page in pages)
    return [match for text in texts for match in re.findall(pattern, text, re.M | re.S)]


def blocks(language, pages=PAGES):
    return found(rf"^```{language}\n(.*?)^```", pages)
