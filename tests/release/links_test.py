"""Every relative link and anchor in the Markdown pages leads somewhere."""
import re
from urllib.parse import unquote

from product import ROOT, Case

FENCED = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
TARGET = re.compile(r'\]\(([^)\s]+)|^\[[^]]+\]: +(\S+)|\b(?:src|href)="([^"]+)"', re.MULTILINE)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them of the headings."""
    found = set()
    for heading in re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE):
        words = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        anchor = stem = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def links(page):
    targets = ["".join(groups) for groups in TARGET.findall(re.sub(r"`[^`\n]*`", "", prose(page)))]
    return [unquote(target) for target in targets if not re.match(r"[a-z]+:", target)]


def broken_links(page):
    broken = []
    for link in links(page):
        name, _, anchor = link.partition("#")
        path = page.parent / name if name else page
        if not path.exists() or (anchor and path.suffix == ".md" and anchor not in anchors(path)):
            broken.append(link)
    return broken


class Links(Case):
    def test_none_is_broken(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("testdata/**/*.md")]
        self.assertEqual([f"{page.relative_to(ROOT)}: {link}"
                          for page in pages for link in broken_links(page)], [])

    def test_the_index_lists_every_page(self):
        self.assertIn("docs/README.md", links(ROOT / "README.md"))
        self.assertEqual({page.name for page in ROOT.glob("docs/*.md")}
                         - set(links(ROOT / "docs/README.md")), {"README.md"})

    def test_broken_ones_are_found(self):
        page = self.folder / "page.md"
        page.write_text("# A key's `life`\n## Twice\n## Twice\n"
                        "```sh\n# comment [x](in-code.md)\n```\n"
                        "[a](#a-keys-life) [b](page.md#twice-1) [c](https://example.org) `[d](e)`\n"
                        '[f](gone.md) [g](#comment) ![h](gone.png "title") <img src="lost.png">\n')
        self.assertEqual(broken_links(page), ["gone.md", "#comment", "gone.png", "lost.png"])
