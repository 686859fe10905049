"""The rules of examples/time-off.md for two peers, which give the figures and no reasons: `time_off.py PEER IN OUT`."""

import csv
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from random import Random
from typing import Any

RULES = "time-off"

_BATCH = 2000
_EXPRESSIONS = {
    "covered": "employment_type == 'regular full-time'",
    "days": "d(request_date).diff(d(hire_date), 'day')",
    "years": "floor($.days / 365)",
    "fixed": "$.covered ? 8 : 0",
    "personal": "$.covered and not supplemental ? 4 : 0",
    "vacation": "not $.covered ? 0 : $.years < 10 ? 3 : d(hire_date).year() < 2004 and $.years >= 20 ? 5 : 4",
    "sick": "not $.covered ? 0 : d(hire_date).year() != d(request_date).year() ? 48"
    " : round(48 * $.days / (d(request_date).isLeapYear() ? 366 : 365), 2)",
    "total": "round($.fixed + $.personal + 5 * $.vacation + $.sick / 8, 2)",
}
# Hundredths are whole numbers here, so that halves are rounded exactly.
_SQL = """
copy (
  with given as (
    select *, employment_type = 'regular full-time' as covered, request_date - hire_date as days,
      dayofyear(make_date(year(request_date), 12, 31)) as length
    from read_csv($source)
  ), parts as (
    select name, days // 365 as years, if(covered, 8, 0) as fixed, if(covered and not supplemental, 4, 0) as personal,
      case when not covered then 0 when years < 10 then 3 when year(hire_date) < 2004 and years >= 20 then 5 else 4 end
        as vacation,
      case when not covered then 0 when year(hire_date) != year(request_date) then 4800
        else (9600 * days + length) // (2 * length) end as sick
    from given
  )
  select name, years, fixed, personal, vacation, sick * 0.01,
    (100 * (fixed + personal + 5 * vacation) + (sick + 4) // 8) * 0.01
  from parts
) to $target (header false)
"""


def requests(count: int) -> Iterator[dict[str, object]]:
    rng, kinds = Random(0), ["regular full-time"] * 3 + ["part-time", "contractor"]
    for number in range(count):
        asked = date(2024, 1, 1) + timedelta(rng.randrange(731))
        hired = asked - timedelta(rng.randrange(rng.choice([365, 11_000, 11_000])))
        yield {
            "name": f"E{number}",
            "employment_type": rng.choice(kinds),
            "hire_date": hired.isoformat(),
            "supplemental": rng.random() < 0.3,
            "request_date": asked.isoformat(),
        }


def zen_engine() -> Any:
    import zen

    expressions = [{"id": key, "key": key, "value": value} for key, value in _EXPRESSIONS.items()]
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "rules", "name": "rules", "type": "expressionNode", "content": {"expressions": expressions}},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": "a", "sourceId": "in", "targetId": "rules"}, {"id": "b", "sourceId": "rules", "targetId": "out"}]
    return zen.ZenEngine({"loader": {"type": "static", "content": {RULES: {"nodes": nodes, "edges": edges}}}})


def zen_figures(response: Any) -> list[float]:
    return [response["result"][key] for key in ("years", "fixed", "personal", "vacation", "sick", "total")]


def with_zen(source: str, target: str) -> None:
    """Uses its call for batches, which is much quicker than one call for each row."""
    engine = zen_engine()
    with open(source, newline="") as given, open(target, "w", newline="") as written:
        rows, writer = csv.DictReader(given), csv.writer(written)
        while cases := [row | {"supplemental": row["supplemental"] == "True"} for row in islice(rows, _BATCH)]:
            results = engine.evaluate_batch([{"key": RULES, "context": case} for case in cases])
            writer.writerows(
                [case["name"], *zen_figures(one["data"])] for case, one in zip(cases, results, strict=True)
            )


def with_duckdb(source: str, target: str) -> None:
    import duckdb

    duckdb.execute(_SQL, {"source": source, "target": target})


if __name__ == "__main__":
    {"zen": with_zen, "duckdb": with_duckdb}[sys.argv[1]](*sys.argv[2:])
