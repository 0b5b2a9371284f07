"""Installs the base package from a wheel and from a git URL, and runs `ofl demo` offline, outside the checkout."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAX_MEGABYTES = 400
OFFLINE_DEMO = """
import importlib.util, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the demo used the network")

sys.addaudithook(refuse)
if importlib.util.find_spec("torch"):
    raise SystemExit("the base install has torch")
from ofl_evals.cli import main
main(["demo", "--out", sys.argv[1]])
"""


def main(folder: Path) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    venv.create(folder / "env", with_pip=True)
    python = folder / "env" / "bin" / "python"
    run(python, "-m", "pip", "wheel", "-q", "--no-deps", ROOT)
    for name, source in (("wheel", next(folder.glob("*.whl"))), ("git", f"git+{ROOT.as_uri()}")):
        run(python, "-m", "pip", "uninstall", "-q", "-y", "ofl-evals")
        run(python, "-m", "pip", "install", "-q", source)
        run(python, "-c", OFFLINE_DEMO, name)
        megabytes = sum(path.lstat().st_size for path in (folder / "env").rglob("*") if path.is_file()) / 1e6
        print(f"From {name}: the demo ran offline, and the environment is {megabytes:.0f} MB")
        if megabytes > MAX_MEGABYTES or not list((folder / name).glob("*.html")):
            sys.exit(f"The install must stay under {MAX_MEGABYTES} MB and write a report.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
