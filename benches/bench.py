"""Times Carom beside other engines. docs/performance.md has the method."""

import argparse
import tempfile
from pathlib import Path

import report
from groups import GROUPS
from race import Race


def main() -> None:
    parser = argparse.ArgumentParser(prog="cargo xtask bench", description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"some of {', '.join(GROUPS)} (default: all)")
    add("--rounds", type=int, default=3, metavar="N", help="runs of each row (default: 3)")
    add("--time-limit", type=float, default=180, metavar="SECONDS", help="for one run (default: 180)")
    add(
        "--edmd",
        metavar="COMMAND",
        help="given N and an area fraction, times Graphical-EDMD and prints impacts=… seconds=…",
    )
    add(
        "--write", action="store_true", help="renew the figures in docs/performance.md and docs/benchmarks.md"
    )
    add("--list", action="store_true", help="print the chosen groups' names, and run nothing")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}; choose from {', '.join(GROUPS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")

    if arguments.list:
        print(*arguments.groups or GROUPS, sep="\n")
        return

    print(report.machine())
    with tempfile.TemporaryDirectory() as folder:
        race = Race(arguments.rounds, arguments.time_limit, arguments.edmd, Path(folder))
        for name in arguments.groups or GROUPS:
            outcome = GROUPS[name](race)
            print(f"\n## {name}\n\n{report.tables(outcome)}\n", flush=True)
            if arguments.write:
                report.publish(name, outcome)


if __name__ == "__main__":
    main()
