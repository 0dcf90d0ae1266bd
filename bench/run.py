"""Times fewest beside its peers and prints the ratios: python3 bench/run.py [SUITE ...]"""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path

import harness


def main() -> int:
    files = sorted((Path(__file__).parent / "suites").glob("[a-z]*.py"))
    suites = {f.stem.replace("_", "-"): importlib.import_module(f"suites.{f.stem}") for f in files}
    listing = "\n".join(
        f"  {name:18} {suite.__doc__}{' (only when named)' if hasattr(suite, 'SLOW') else ''}"
        for name, suite in suites.items()
    )
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"suites:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE")
    chosen = parser.parse_args().suites
    if unknown := [name for name in chosen if name not in suites]:
        parser.error(f"no suite is named {unknown[0]}")
    if not harness.DATA.is_dir():
        parser.error(f"{harness.DATA} is missing; FEWEST_SHARED names the shared folder")
    if "FEWEST" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=harness.ROOT, check=True)

    status = 0
    for name in chosen or [name for name, suite in suites.items() if not hasattr(suite, "SLOW")]:
        print(f"{name}: {suites[name].__doc__}", flush=True)
        try:
            suites[name].main()
        except harness.Skip as reason:
            print(f"  skipped: {reason}")
        except harness.WrongAnswer as wrong:
            print(f"  WRONG: {wrong}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
