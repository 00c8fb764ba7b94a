"""Runs the benchmarks beside their peers, and prints the tables of docs/benchmarks.md."""

import argparse
from pathlib import Path

import roads
import streaming
import traffic


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--traffic", type=Path, metavar="SIM_BENCH", help="the program sim_bench")
    parser.add_argument(
        "--roads", type=Path, nargs=2, metavar=("SIM_BENCH", "EVERROAD"), help="those two programs"
    )
    parser.add_argument(
        "--streaming", type=Path, metavar="BIN", help="the folder of everroad and everroadctl"
    )
    arguments = parser.parse_args()
    if arguments.traffic:
        print("## Traffic\n")
        traffic.report(arguments.traffic)
        print()
    if arguments.roads:
        print("## Roads\n")
        roads.report(*arguments.roads)
        print()
    if arguments.streaming:
        print("## Streaming\n")
        streaming.report(arguments.streaming)


if __name__ == "__main__":
    main()
