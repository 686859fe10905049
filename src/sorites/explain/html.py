"""Answers as HTML, for the served page and for a file that loads nothing and runs nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import islice

from sorites.document.sentences import Sentence
from sorites.explain.explanation import Checking
from sorites.explain.further import IN_THE_WAY, NEEDED_FIGURES, NOT_EXHAUSTIVE, Further, Suggestions
from sorites.explain.reasons import Reason
from sorites.explain.text import Line, headline, proof_lines, standing
from sorites.explain.verdict import Verdict, explanation_of

_LISTED = 2000  # of a longer rulebook, a file has only the sentences that it cites
_UNFOLDED = 200  # lines; the rest of a longer proof starts folded
_LINE = re.compile(r"(?<!\.\w{2}, )(?<!\.\w{3}, )\bline (\d+)")  # but not "facts.txt, line 3"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def stylesheet() -> str:
    return files(__package__).joinpath("proof.css").read_text(encoding="utf-8")


class Markup:
    """Every text that it is given is escaped. It keeps its answers, and what they cite, for `document`."""

    def __init__(self, most_lines: int | None = None) -> None:
        self._most_lines = most_lines  # of one proof
        self.answers: list[tuple[str, str]] = []  # each question, and its article
        self.cited: dict[Sentence, int] = {}

    def answer(self, verdict: Verdict, further: Further) -> str:
        explanation, warnings = explanation_of(verdict), verdict.warnings
        style = verdict.answer.value if verdict.checked else "unchecked"
        # The colour of "true" is kept for an answer that nothing qualifies.
        is_qualified = warnings or explanation.assumptions or explanation.status is not Checking.CHECKED
        cautions = "".join(f"<li>{_with_links(warning)}</li>" for warning in warnings)
        parts = [
            f'<header class="verdict {style}{" qualified" if is_qualified else ""}">',
            f"<h3>{escape(verdict.question.strip())}</h3><p><strong>{escape(headline(explanation))}</strong>",
            f" <span>{escape(standing(explanation))}</span></p>",
            f'<ul class="warnings">{cautions}</ul></header>' if warnings else "</header>",
            self.tree(proof_lines(explanation)),
            *_why_not(further.why_not or ()),
            *(_missing(further.missing) if further.missing else ()),
        ]
        article = f'<article class="answer">{"".join(parts)}</article>'
        self.answers.append((verdict.question, article))
        return article

    def tree(self, lines: Iterable[Line]) -> str:
        remaining = (line for line in lines if line.claim or line.note)
        shown = list(islice(remaining, self._most_lines))
        if next(remaining, None):
            shown.append(Line(note=f"The proof goes on past these {len(shown):,} lines. All of it is checked."))
        parts, depths = ['<ul class="proof">'], [*(line.depth for line in shown), 0]
        for place, line in enumerate(shown):
            deeper = depths[place + 1] - depths[place]
            if deeper > 0:
                unfolded = " open" if place < _UNFOLDED else ""
                # The step is a link, which a screen reader would miss inside the summary.
                parts.append(
                    f'<li>{self._step(line)}<details{unfolded}><summary aria-label="Its grounds"></summary><ul>'
                )
            else:
                parts.append(f"<li>{self._step(line)}</li>" + "</ul></details></li>" * -deeper)
        return "".join([*parts, "</ul>"])

    def _step(self, line: Line) -> str:
        label = "" if line.depth else line.branches
        kind = "claim" if line.claim else "rule"
        if line.is_bad:
            kind = "bad"
        if (sentence := line.cites) is None:
            return (
                f'<span class="step {kind}">{escape(label + line.claim)} <small>{_with_links(line.note)}</small></span>'
            )
        text = f"{escape(label + line.claim)} <small>{escape(line.note)}</small>"
        number = self.cited.setdefault(sentence, len(self.cited) + 1)
        place = escape("{} {}:{}".format(sentence.origin or "line", *sentence.place(0)))
        return f'<a class="step {kind}" href="#s{number}" data-place="{place}">{text}</a>'


def _with_links(text: str) -> str:
    """Returns `text` escaped, with each mention of a line of the rulebook as a link to it."""
    return _LINE.sub(r'<a href="#line-\1" data-line="\1">\g<0></a>', escape(text))


def _listed(texts: Iterable[str], kind: str) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return items and f'<ul class="{kind}">{items}</ul>'


def _why_not(reasons: Sequence[Reason]) -> Iterator[str]:
    if reasons:
        yield '<h4>Why not</h4><ul class="why-not">'
        for reason in reasons:
            yield f"<li>{escape(reason.heading)}{_listed(reason.conditions, 'conditions')}</li>"
        yield "</ul>"


def _missing(suggestions: Suggestions) -> Iterator[str]:
    if suggestions.lead_in or suggestions.figures:
        yield "<h4>What is missing</h4>"
    if suggestions.figures:
        yield f"<p>{NEEDED_FIGURES}</p>{_listed(suggestions.figures, 'conditions')}"
    if suggestions.obstacles:
        yield f"<p>{IN_THE_WAY}</p>{_listed((one.text for one in suggestions.obstacles), 'obstacles')}"
    if suggestions.lead_in:
        yield f'<p>{suggestions.lead_in}</p><ul class="missing">'
        for facts, is_assumable in suggestions.sets:
            kind = "assumable" if is_assumable else "unnamed"
            yield f'<li class="{kind}">{_listed(facts, "facts")}</li>'
        yield "</ul>" if suggestions.complete else f"</ul><p>{NOT_EXHAUSTIVE}</p>"


def document(markup: Markup, sentences: Sequence[Sentence], warnings: Iterable[str], method: str) -> str:
    """Returns a whole page. Of a table, it lists only the rows that it cites."""
    questions, articles = zip(*markup.answers, strict=True)
    main = "\n".join(articles)
    listed = {*(sentences if len(sentences) <= _LISTED else ()), *markup.cited}
    in_order = sorted(listed, key=lambda one: (one.origin, one.place(0), one.text))
    first_on_line = {one.line: one for one in reversed(in_order) if not one.origin}
    items = "\n".join(
        (f'<li id="s{markup.cited[one]}">' if one in markup.cited else "<li>")
        + (f'<small id="line-{one.line}">' if first_on_line.get(one.line) is one else "<small>")
        + f"{escape(one.source)}</small> <span>{escape(one.text)}</span></li>"
        for one in in_order
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><meta name="generator" content="Sorites">
<title>{escape(questions[0])}</title><style>{stylesheet()}</style></head>
<body class="saved"><main>{main}<p class="method">{escape(method)}</p></main>
<aside><h2>{"The rulebook" if len(sentences) <= _LISTED else "The sentences cited"}</h2>{_listed(warnings, "warnings")}
<ol class="sentences">{items}</ol></aside></body></html>"""
