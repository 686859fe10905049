"""Times `sorites eval --prover neural` beside a peer: the same weights on stock Transformers, with nothing tuned.

Each is a whole process, on the same sample of RuleTaker's depth-5 test. Ours also reads the file, derives gold proofs
and scores, while the peer is handed its questions. It needs the `train` extra, and Linux or macOS.
"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from measuring import Run, python, row

from sorites.neural.prover.inference import Decoding
from sorites.neural.prover.loading import load_prover
from sorites.problems.formats import load
from sorites.problems.problem import Problem, sample
from sorites.prooftree.codec import encode

SHARED = Path(__file__).resolve().parents[2] / "shared"
SEED = 0
PEER = """
import json, sys
sys.path.append(sys.argv[1])
import run_plain
model = run_plain.load()
json.dump([run_plain.prove(*model, question, sentences) for question, sentences in json.load(sys.stdin)], sys.stdout)
"""


def disagreements(problems: Sequence[Problem], peer: Run) -> list[str]:
    """Lists the problems on which the peer differs from us. We run again, untimed, since `eval` prints only totals."""
    attempts = load_prover("neural", Decoding()).attempt(problems)
    found = []
    for problem, attempt, (answer, stages) in zip(problems, attempts, json.loads(peer.output), strict=True):
        ours = f"{attempt.answer} {encode(attempt.stages[-1])}"
        theirs = f"{str(answer).lower()} {stages[-1].replace(' ', '')}"
        if ours != theirs:
            found.append(f"{problem.id}: ours is {ours}, and the peer's is {theirs}")
    return found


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
    scores = json.loads(ours.output)
    print(f"ours: {scores['answer_accuracy']:.1%} of answers, {scores['proof_accuracy']:.1%} of proofs")
    found = disagreements(problems, peer)
    print(f"same answer and proof: {len(problems) - len(found)} of {len(problems)}", *found, sep="\n")
    if len(found) > len(problems) / 100:  # Rounding, or the constraint, may tip a rare close choice.
        sys.exit("the results do not agree")


if __name__ == "__main__":
    main()
