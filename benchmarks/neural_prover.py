"""Times `sorites eval --prover neural` beside a peer: a T5 of the same shape on stock Transformers, with nothing tuned.

Each is a whole process, on the same sample of RuleTaker's depth-5 test. Ours also reads the file, rewrites its
sentences, derives gold proofs and scores, while the peer is handed its questions.
It needs the `train` extra, and Linux or macOS.
"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from measuring import Run, python, row

from sorites.errors import ProofError
from sorites.logic import Answer
from sorites.problems.formats import load
from sorites.problems.problem import Problem, sample
from sorites.prooftree.codec import decode
from sorites.scoring.derived_gold import with_derived_gold
from sorites.scoring.metrics import score
from sorites.scoring.reasoner import Attempt

SHARED = Path(__file__).resolve().parents[2] / "shared"
SEED = 0
MOST_BEHIND = 0.015  # The weights differ, so each side may miss a rare proof that the other finds.
PEER = """
import json, sys
sys.path.append(sys.argv[1])
import run_plain
model = run_plain.load()
json.dump([run_plain.prove(*model, question, sentences) for question, sentences in json.load(sys.stdin)], sys.stdout)
"""


def scored(problems: Sequence[Problem], peer: Run) -> dict[str, float]:
    """Scores the peer as `eval` scores us, since its time means little unless it does the same job."""
    attempts = []
    for answer, stages in json.loads(peer.output):
        tree = None
        with suppress(ProofError):  # The peer decodes with no constraint, so its text may not be a tree.
            tree = decode(stages[-1].replace(" ", ""))
        attempts.append(Attempt(Answer.TRUE if answer else Answer.FALSE, tree))
    total = score(zip(with_derived_gold(problems), attempts, strict=True)).total
    return {
        "answer_accuracy": total.right_answers / total.questions,
        "proof_accuracy": total.right_proofs / total.questions,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, default=SHARED / "prover-mini", help="the folder of run_plain.py")
    parser.add_argument("--questions", type=int, default=100)
    options = parser.parse_args()
    if options.questions < 1:
        parser.error("--questions must be at least 1")
    data = Path(os.environ.get("SORITES_DATA", SHARED / "data")) / "ruletaker/depth-5/test.jsonl.gz"
    for path, remedy in (data, "SORITES_DATA"), (options.peer / "run_plain.py", "--peer"):
        if not path.is_file():
            print(f"skipped: {path} is missing; see {remedy}")
            return

    ours = python(
        "-m", "sorites", "eval", data, "--prover", "neural", "--limit", options.questions, "--seed", SEED, "--json"
    )
    problems = sample(load(str(data)), options.questions, SEED)
    peer = python("-B", "-c", PEER, options.peer, given=json.dumps([(one.question, one.sentences) for one in problems]))
    print(row("neural", ours, "plain", peer))
    both = {"ours": json.loads(ours.output), "the peer": scored(problems, peer)}
    for name, scores in both.items():
        print(f"{name}: {scores['answer_accuracy']:.1%} of answers, {scores['proof_accuracy']:.1%} of proofs")
    if both["ours"]["proof_accuracy"] < both["the peer"]["proof_accuracy"] - MOST_BEHIND:
        sys.exit("ours proves less than the peer does")


if __name__ == "__main__":
    main()
