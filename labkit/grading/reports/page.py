"""What the HTML pages have in common. They need no other file, and run no script."""

from html import escape

from labkit.views.bundling import bundle

STYLE = bundle("grading/reports/page.css")
OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="labkit">\n'


def page(title: str, parts: list[str]) -> str:
    """A whole page, from its title as text and its parts as HTML."""
    body = "\n".join(parts)
    return f"""{OPENING}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>\n{STYLE}</style>
<main>\n<h1>{escape(title)}</h1>\n{body}\n</main>\n</html>
"""


def folded(title: str, content: str) -> str:
    """Something that opens at a click. Both parts are HTML."""
    return f"<details><summary>{title}</summary>{content}</details>"
