"""Scores the learned reader and the exact prover on ParaRules: on the whole file, and where labels agree with the text.

python benchmarks/pararules.py DATA MAPPINGS [--train TRAIN_MAPPINGS] [--min-confidence C]

With --train, the vocabulary is the attributes of that split.
"""

import argparse

from sorites.files import read_text
from sorites.problems.formats import load
from sorites.problems.paraphrases import read_templates
from sorites.problems.ruletaker import mapping_rows
from sorites.reasoners import choose_reader
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.metrics import score

# These paraphrases, one of dev and one of test, deny an attribute that their label affirms. The list is model-labelled,
# from the text alone and before any score on test was known.
DENYING = {"219", "1124"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("mappings")
    parser.add_argument("--train")
    parser.add_argument("--min-confidence", type=float)
    given = parser.parse_args()
    words = {word for one in read_templates(given.train) for word in one.attributes} if given.train else None
    problems = load(given.data, given.mappings)
    attempts = ExactReasoner(choose_reader("learned", given.min_confidence, words)).attempt(problems)
    whole = list(zip(problems, attempts, strict=True))
    rows = mapping_rows(read_text(given.mappings), given.mappings, ("TID", "NLSentence"))
    denying = {text.strip() for key, text in rows if key in DENYING}
    agreeing = [(problem, attempt) for problem, attempt in whole if denying.isdisjoint(problem.sentences)]
    for label, pairs in ("the whole file", whole), ("labels agree with the text", agreeing):
        total = score(pairs).total
        counts = total.unread, total.right_answers, total.right_proofs, total.right_proofs_any_tie
        shares = zip(("unread", "answers", "proofs", "any tie"), counts, strict=True)
        figures = ", ".join(f"{name} {count / total.questions:.2%}" for name, count in shares)
        print(f"{label}: {total.questions:,} questions, {figures}")


if __name__ == "__main__":
    main()
