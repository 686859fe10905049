"""Swapping the names in a parsed fact gives what parsing gives."""

import json
import random
import re

from support.books import ROOT

from sorites.english import candidates as parsing
from sorites.english import likeness
from sorites.english.splitting import split
from sorites.english.trouble import TroubleError
from sorites.logic import World

NAMES = (
    "Node1 Node22 P7 P8 n1 n2 AB1 AB2 USD5 GBP7 May5 Bakoda Zimu Tavo Quell Orvane Welkin Unzo Zimful Zimly Zimed Zims"
    " Eur Sept Ltd Prof Bob Mark May Everyone Nobody Only Whoever Twelve Kg Monday Bakoda Zimu Tavo Quell Node1 Node22"
).split()


def comparable(parsed):
    outcome = parsed.outcome
    if isinstance(outcome, TroubleError):
        return outcome.offset, outcome.reason
    return [(cost, its._replace(provisos=[one[:2] for one in its.provisos])) for cost, its in outcome], parsed.asked


def test_facts_with_other_names_are_read_as_if_afresh(monkeypatch):
    swaps, with_names = [], likeness.Exemplar.with_names
    monkeypatch.setattr(likeness.Exemplar, "with_names", lambda *given: swaps.append(1) or with_names(*given))
    books = (ROOT / "tests/data/fresh/k.jsonl").read_text(encoding="utf-8").splitlines()
    sentences = [one.text for book in books for one in split(json.loads(book)["text"]) if len(one.text) < 50]
    rng = random.Random(0)
    for sentence in rng.sample(sentences, 150):
        for _ in range(30):
            text = re.sub(r"\b(?!The\b)[A-Z][a-z]+\b", lambda _: rng.choice(NAMES), sentence)
            assert comparable(parsing.parse(text, World.CLOSED)) == comparable(parsing.parse_afresh(text, World.CLOSED))
    assert len(swaps) > 300
