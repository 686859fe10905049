"""Answers as HTML, for the served page and for a file that loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from sorites.analysis.missing import ANYONE, NOT_EXHAUSTIVE, lead_in
from sorites.analysis.reasons import Reason
from sorites.english.explanation import Line
from sorites.english.text.sentences import Sentence
from sorites.verdict import Verdict, explain
from sorites.verdict.unchecked import BAD_STEP

_LISTED = 2000  # of a longer rulebook, a file has only the sentences that it cites
_UNFOLDED = 200  # lines; the rest of a longer proof starts folded
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def stylesheet() -> str:
    return files(__package__).joinpath("proof.css").read_text(encoding="utf-8")


class Markup:
    """Every text that it is given is escaped. It keeps its answers, and what they cite, for `document`."""

    def __init__(self) -> None:
        self.answers: list[tuple[str, str]] = []  # each question, and its article
        self.cited: dict[Sentence, int] = {}

    def answer(self, verdict: Verdict, further: Mapping[str, Any]) -> str:
        question, answer, *rest = explain(verdict)
        standing = verdict.answer.value if verdict.checked else "unchecked"
        parts = [
            f'<header class="verdict {standing}"><h3>{escape(question.claim)}</h3>',
            f"<p><strong>{escape(answer.claim)}</strong> <span>{escape(answer.note[1:-1])}</span></p></header>",
            _listed(verdict.warnings, "warnings"),
            self.tree(rest),
            *_why_not(further.get("why_not", ())),
            *_missing(further.get("missing", [[]]), further.get("missing_complete", True)),
        ]
        article = f'<article class="answer">{"".join(parts)}</article>'
        self.answers.append((verdict.question, article))
        return article

    def tree(self, lines: Iterable[Line]) -> str:
        shown = [line for line in lines if line.claim or line.note]
        parts, depths = ['<ul class="proof">'], [*(line.depth for line in shown), 0]
        for place, line in enumerate(shown):
            deeper = depths[place + 1] - depths[place]
            if deeper > 0:
                unfolded = " open" if place < _UNFOLDED else ""
                parts.append(f"<li><details{unfolded}><summary>{self._step(line)}</summary><ul>")
            else:
                parts.append(f"<li>{self._step(line)}</li>" + "</ul></details></li>" * -deeper)
        return "".join([*parts, "</ul>"])

    def _step(self, line: Line) -> str:
        label = "" if line.depth else line.branches
        kind = "bad" if line.note.endswith(BAD_STEP) and line.claim else "claim" if line.claim else "rule"
        text = f"{escape(label + line.claim)} <small>{escape(line.note)}</small>"
        if (sentence := line.cites) is None:
            return f'<span class="step {kind}">{text}</span>'
        number = self.cited.setdefault(sentence, len(self.cited) + 1)
        place = escape("{} {}:{}".format(sentence.origin or "line", *sentence.place(0)))
        return f'<a class="step {kind}" href="#s{number}" data-place="{place}">{text}</a>'


def _listed(texts: Iterable[str], kind: str) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return items and f'<ul class="{kind}">{items}</ul>'


def _why_not(reasons: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    if reasons:
        yield '<h4>Why not</h4><ul class="why-not">'
        for reason in (Reason(**one) for one in reasons):
            yield f"<li>{escape(reason.heading)}{_listed(reason.conditions, 'conditions')}</li>"
        yield "</ul>"


def _missing(sets: list[list[str]], complete: bool) -> Iterator[str]:
    if lead := lead_in(sets, complete):
        yield f'<h4>What is missing</h4><p>{lead}</p><ul class="missing">'
        for facts in sets:
            kind = "unnamed" if any(ANYONE in fact.lower() for fact in facts) else "assumable"
            yield f'<li class="{kind}">{_listed(facts, "facts")}</li>'
        yield "</ul>" if complete else f"</ul><p>{NOT_EXHAUSTIVE}</p>"


def document(markup: Markup, sentences: Sequence[Sentence], warnings: Iterable[str]) -> str:
    """Of a table, it has only the rows that it cites."""
    questions, articles = zip(*markup.answers, strict=True)
    main = "\n".join(articles)
    listed = {*(sentences if len(sentences) <= _LISTED else ()), *markup.cited}
    items = "\n".join(
        (f'<li id="s{markup.cited[one]}">' if one in markup.cited else "<li>")
        + f"<small>{escape(one.source)}</small> <span>{escape(one.text)}</span></li>"
        for one in sorted(listed, key=lambda one: (one.origin, one.place(0), one.text))
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><meta name="generator" content="Sorites">
<title>{escape(questions[0])}</title><style>{stylesheet()}</style></head>
<body class="saved"><main>{main}</main>
<aside><h2>{"The rulebook" if len(sentences) <= _LISTED else "The sentences cited"}</h2>{_listed(warnings, "warnings")}
<ol class="sentences">{items}</ol></aside></body></html>"""
