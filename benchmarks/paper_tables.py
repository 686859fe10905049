"""Reruns a table of ProofInfer or of SimpleLogic at a small scale, and prints our figures beside the paper's.

Each of ours has Wilson's 95% interval, which allows for the choice of test problems and not for that of the seed.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from paper_runs import Job, Plan, Scores, scores_of
from simplelogic_runs import DEPTHS, PROBED_DEPTHS, PROBES, small

from sorites.neural.prover.scheme import Growth, Notation, Scheme
from sorites.scoring.audit.share import Share

Row = list[str]

# The papers' figures are percentages: of answers and proofs, of proofs, or of answers on each test set.
FEWER_SAMPLES = {"10k": (1 / 7, 99.2, 83.5), "30k": (3 / 7, 99.9, 92.9), "70k": (1, 99.9, 97.2)}
SHALLOW = {0: (72.6, 51.1), 1: (89.4, 66.1), 2: (99.9, 78.9), 3: (99.9, 91.7)}
SETS = {
    "B1": ("BirdsVar1", 100, 100),
    "B2": ("BirdsVar2", 100, 100),
    "E1": ("ElectricityRB1", 100, 96.4),
    "E2": ("ElectricityRB2", 100, 94.8),
    "E3": ("ElectricityRB3", 98.1, 81.6),
    "E4": ("ElectricityRB4", 95.8, 83.1),
}
ABLATIONS = {
    "ProofInfer": (Scheme(), 97.2),
    "No hypothesis node": (Scheme(hypothesis=False), 95.9),
    "Polish notation": (Scheme(Notation.POLISH), 93.6),
    "A node at a time": (Scheme(growth=Growth.NODE), 92.4),
    "All at once": (Scheme(growth=Growth.WHOLE), 91.7),
    "Polish, a node at a time": (Scheme(Notation.POLISH, Growth.NODE), 89.4),
    "Polish, all at once": (Scheme(Notation.POLISH, Growth.WHOLE), 87.2),
}
MIXTURE = {("rp", "lp"): (99.9, 99.9, 99.7, 99.5), ("lp-star",): (97.2, 97.2, 93.6, 82.7)}
BINOMIAL = {  # by fact_p and rule_p: on its own distribution, and then on LP1 to LP6
    (0.2, 0.3): (98.4, 72.1, 71.9, 74.4, 73.9, 75.5, 79.1),
    (0.2, 0.4): (98.1, 75.4, 74.8, 83.4, 87.0, 82.8, 76.8),
    (0.2, 0.5): (98.2, 80.1, 68.2, 85.9, 84.9, 74.4, 78.2),
    (0.2, 0.6): (98.2, 80.9, 66.1, 88.1, 94.3, 76.8, 73.6),
    (0.1, 0.5): (98.2, 73.9, 58.7, 82.5, 83.6, 71.5, 74.2),
    (0.3, 0.5): (98.2, 83.9, 74.5, 77.7, 92.5, 79.8, 70.3),
    (0.4, 0.5): (98.3, 83.0, 72.8, 80.0, 92.2, 79.9, 76.5),
}


class Table(NamedTuple):
    jobs: dict[str, Job]  # by label
    rows: Callable[[dict[str, Scores]], Iterator[Row]]  # from the scores, by the same labels


def with_interval(score: list[int]) -> str:
    share = Share(*score)
    low, high = share.interval()
    return f"{100 * share.rate:.1f} ({100 * low:.0f}-{100 * high:.0f})"


def beside(score: list[int], papers: float) -> str:
    """Returns a cell such as "91.0 (89-93) / 97.2"."""
    return f"{with_interval(score)} / {papers:g}"


def answers_and_proofs(heading: str, papers: dict[str, tuple[float, float]], ours: dict[str, Scores]) -> Iterator[Row]:
    yield [heading, "Answers", "Proofs"]
    for label, (answers, proofs) in papers.items():
        yield [label, beside(ours[label]["answers"], answers), beside(ours[label]["proofs"], proofs)]


def fewer_samples(plan: Plan) -> Table:
    jobs, papers = {}, {}
    for size, (share, answers, proofs) in FEWER_SAMPLES.items():
        label = f"{round(share * plan.prover_budget.questions):,} / {size}"
        jobs[label], papers[label] = plan.prover(Scheme(), share=share), (answers, proofs)
    return Table(jobs, partial(answers_and_proofs, "Questions, ours / the paper's", papers))


def shallow_training(plan: Plan) -> Table:
    jobs = {str(depth): plan.prover(Scheme(), depth) for depth in SHALLOW}
    papers = {str(depth): figures for depth, figures in SHALLOW.items()}
    return Table(jobs, partial(answers_and_proofs, "Trained up to depth", papers))


def out_of_domain(plan: Plan) -> Table:
    def rows(scores: dict[str, Scores]) -> Iterator[Row]:
        yield ["Set", "Questions", "Answers", "Proofs"]
        for label, (_, answers, proofs) in SETS.items():
            ours = scores[label]
            yield [label, f"{ours['answers'][1]:,}", beside(ours["answers"], answers), beside(ours["proofs"], proofs)]

    return Table({label: plan.out_of_domain(name) for label, (name, _, _) in SETS.items()}, rows)


def ablations(plan: Plan) -> Table:
    def rows(scores: dict[str, Scores]) -> Iterator[Row]:
        yield ["Method", "Answers, ours", "Proofs"]
        for label, (_, proofs) in ABLATIONS.items():
            yield [label, with_interval(scores[label]["answers"]), beside(scores[label]["proofs"], proofs)]

    return Table({label: plan.prover(scheme) for label, (scheme, _) in ABLATIONS.items()}, rows)


def mixture(plan: Plan) -> Table:
    def rows(scores: dict[str, Scores]) -> Iterator[Row]:
        yield ["Tested on", *(f"Depth {depth}" for depth in DEPTHS)]
        for names, papers in MIXTURE.items():
            label = "+".join(names)
            yield [label, *(beside(scores["mixed"][f"{label} {depth}"], papers[depth]) for depth in DEPTHS)]

    tests = {
        f"{'+'.join(names)} {depth}": small(*names, depths=range(depth, depth + 1))
        for names in MIXTURE
        for depth in DEPTHS
    }
    return Table({"mixed": plan.classifier("rp+lp", small("rp", "lp"), tests)}, rows)


def binomial(columns: dict[str, tuple[float, float]], plan: Plan) -> Table:
    def job(fact_p: float, rule_p: float) -> Job:
        own = small("rp", fact_p=fact_p, rule_p=rule_p)
        tests = {"its own": own, **{name: small(name, depths=PROBED_DEPTHS) for name in PROBES}}
        return plan.classifier(f"rp {fact_p} {rule_p}", own, tests)

    def rows(scores: dict[str, Scores]) -> Iterator[Row]:
        yield ["Tested on", *columns]
        for place, test in enumerate(("its own", *PROBES)):
            yield [test, *(beside(scores[label][test], BINOMIAL[chances][place]) for label, chances in columns.items())]

    return Table({label: job(*chances) for label, chances in columns.items()}, rows)


TABLES: dict[str, Callable[[Plan], Table]] = {
    "proofinfer-2": fewer_samples,
    "proofinfer-3": shallow_training,
    "proofinfer-5": out_of_domain,
    "proofinfer-6": ablations,
    "simplelogic-2": mixture,
    "simplelogic-4": partial(binomial, {f"R-{rule_p}": (0.2, rule_p) for rule_p in (0.3, 0.4, 0.5, 0.6)}),
    "simplelogic-5": partial(binomial, {f"F-{fact_p}": (fact_p, 0.5) for fact_p in (0.1, 0.2, 0.3, 0.4)}),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--keep", type=Path, help="A JSON file of finished runs, which are then not done again.")
    parser.add_argument("--seed", type=int, default=0, help="Of the first weights, and the order of the data.")
    parser.add_argument("--scale", type=float, default=1, help="Times the usual steps and data of each run.")
    parser.add_argument("--size", choices=("cpu", "gpu"), default="cpu", help="The hardware that the budgets suit.")
    parser.add_argument("--jobs", type=int, default=1, help="Runs at once, each in a process of its own.")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    tables = {name: TABLES[name](Plan(options.size, options.seed, options.scale)) for name in options.tables}
    done = scores_of((job for table in tables.values() for job in table.jobs.values()), options.keep, options.jobs)
    for name, table in tables.items():
        header, *rows = table.rows({label: done[job.name] for label, job in table.jobs.items()})
        print(f"\n{name}, in percent: ours (95% interval) / the paper's\n")
        for row in (header, ["---"] + ["--:"] * (len(header) - 1), *rows):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
