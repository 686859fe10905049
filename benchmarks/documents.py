"""Times the document reader on a long text, and on one ten times as long, beside parsing the same Markdown alone.

python benchmarks/documents.py
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

TEXTS = Path(__file__).parents[1] / "tests/data/published/texts.jsonl"
WORDS_A_PAGE = 500
PEER = "import sys, markdown_it; markdown_it.MarkdownIt().parse(open(sys.argv[1], encoding='utf-8').read())"


def document(pages: int) -> str:
    """Returns the test texts over and over. Each copy has names of its own, so that no cache answers for it."""
    texts = [json.loads(line)["text"] for line in TEXTS.read_text(encoding="utf-8").splitlines()]
    texts = [text for text in texts if not text.startswith("<")]
    sections, words = [], 0
    for number in count():
        text = texts[number % len(texts)].replace(" a ", f" a class{number} ").replace(" the ", f" the Plan{number} ")
        sections.append(f"# Part {number}\n\n{text}\n")
        words += len(text.split())
        if words >= pages * WORDS_A_PAGE:
            break
    return "\n".join(sections)


def seconds(*command: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    print("| Pages | Sorites | Markdown alone | Times as long |\n|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "document.md")
        for pages in (100, 1000):
            path.write_text(document(pages), encoding="utf-8")
            ours, peer = (
                seconds("-m", "sorites", "read", str(path), "--reader", "document"),
                seconds("-c", PEER, str(path)),
            )
            print(f"| {pages:,} | {ours:.1f} s | {peer:.1f} s | {ours / peer:.0f} |", flush=True)


if __name__ == "__main__":
    main()
