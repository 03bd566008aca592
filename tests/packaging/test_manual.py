"""The manual's links and paths lead somewhere, and so do the code's pointers to the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Yields the file and the anchor of each link or picture that stays in the repository."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\(.*?\)", "", prose(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_path_that_the_manual_names_exists():
    named = [
        path
        for page in (README, *MANUAL)
        for path in re.findall(
            r"`((?:bridge|docs|foundry-module|rules|src|tests)/[\w./-]*)`", prose(page)
        )
    ]
    assert len(named) > 50
    bases = (ROOT, ROOT / "foundry-module")
    assert [path for path in named if not any((base / path).exists() for base in bases)] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(MANUAL) - {file for file, _ in links(README)} == set()
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) - shown == set()


def test_every_page_that_a_comment_names_exists():
    sources = [
        *(ROOT / "bridge").rglob("*.py"),
        *(ROOT / "rules").rglob("*.py"),
        *(ROOT / "foundry-module" / "src").rglob("*.ts"),
    ]
    named = {
        page
        for source in sources
        for page in re.findall(r"docs/[\w/-]+\.md", source.read_text(encoding="utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []
