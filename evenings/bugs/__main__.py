"""python -m evenings.bugs"""

import logging
import sys

from evenings.bugs import FOUND, PLANTED, hunt


def main() -> None:
    logging.disable(logging.WARNING)
    print("| bug | caught at seed | as |\n|---|---|---|")
    missed = False
    for bug in (*FOUND, *PLANTED):
        seed, kind = hunt(bug) or ("never", "")
        missed |= kind != bug.breaks
        only = f", in `{bug.game}`" if bug.game else ""
        print(f"| {bug.what} | {seed}{only} | {kind} |", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
