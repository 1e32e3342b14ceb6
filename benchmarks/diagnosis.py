"""Score `lu.diagnose` where the truth is known: ``python -m benchmarks.diagnosis``."""

import argparse
from collections import Counter
from collections.abc import Iterable

import numpy as np

import lecture_utils as lu
from benchmarks.diagnosis_cases import CLASSES, DEVELOPMENT, HELD_OUT, Family, draw_cases
from lecture_utils.evaluation.diagnosis.examination import examine
from lecture_utils.evaluation.display import text_table
from lecture_utils.progress import with_progress

Tally = Counter[tuple[str, str]]  # (true class, verdict)
LESSON_RUNS = 100


def score(family: Family, per_class: int) -> dict[tuple[str, str], Tally]:
    """The verdicts by (whether σ² is given as the target, design)."""
    tallies: dict[tuple[str, str], Tally] = {}
    for case in with_progress(draw_cases(family, per_class), len(CLASSES) * per_class, "Cases"):
        examination = examine(case.model, *case.problem.sample(case.seed))
        for given, target in (("no", None), ("yes", case.problem.noise_sd**2)):
            outcome = case.true_class, examination.diagnosis(target).verdict
            for design in ("all", str(case.problem.design)):
                tallies.setdefault((given, design), Counter())[outcome] += 1
    return dict(sorted(tallies.items()))


def score_table(tallies: dict[tuple[str, str], Tally]) -> str:
    """A row for each tally: how many of each class were right, and the two confusions."""

    def counts(true_class: str, verdict: str) -> Iterable[str]:
        for tally in tallies.values():
            total = sum(count for (name, _), count in tally.items() if name == true_class)
            yield f"{tally[true_class, verdict]}/{total}"

    return text_table(
        {
            "target": [given for given, _ in tallies],
            "design": [design for _, design in tallies],
            **{name: counts(name, name) for name in CLASSES},
            "under→over": counts("underfit", "overfit"),
            "over→under": counts("overfit", "underfit"),
        }
    )


def lesson_table() -> str:
    """How often the verdict is the lessons', over fold seeds and over fresh samples."""
    problem = lu.Problem(lambda x: x + x**0.1, 2, x_range=(0, 15), n=100)
    x, cars = problem.sample()[0], lu.load_auto_mpg()
    worked = x, problem.truth_at(x) + 2 * np.random.RandomState(42).normal(size=100)
    chapter_2 = {1: "good", 15: "overfit"}
    lessons = {
        "chapter 2, fold seeds": (lambda seed: worked, chapter_2),
        "chapter 2, fresh samples": (problem.sample, chapter_2),
        "Auto MPG, fold seeds": (
            lambda seed: (cars.horsepower, cars.mpg),
            {1: "underfit", 2: "good"},
        ),
    }
    rows = []
    for name, (data, expected) in lessons.items():
        for degree, verdict in expected.items():
            seeds = with_progress(range(100, 100 + LESSON_RUNS), LESSON_RUNS, name)
            results = (lu.diagnose(lu.LeastSquares(degree), *data(s), seed=s) for s in seeds)
            agreed = sum(result.verdict == verdict for result in results)
            rows.append((name, degree, verdict, f"{agreed}/{LESSON_RUNS}"))
    headings = "data", "degree", "verdict", "agreed"
    return text_table(dict(zip(headings, zip(*rows, strict=True), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="score the tuning families")
    parser.add_argument("--per-class", type=int, default=300, help="cases in each class")
    parts = [*HELD_OUT, "lessons"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="what to score")
    arguments = parser.parse_args()
    for name, family in (DEVELOPMENT if arguments.development else HELD_OUT).items():
        if name in arguments.parts:
            table = score_table(score(family, arguments.per_class))
            print(f"Features: {name}\n{table}\n", flush=True)
    if "lessons" in arguments.parts:
        print(lesson_table())


if __name__ == "__main__":
    main()
