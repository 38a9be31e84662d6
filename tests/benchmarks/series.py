"""Each notebook's time, memory and size: python tests/benchmarks/series.py (Linux or macOS)"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"

if __name__ == "__main__":
    total = 0
    for path in sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        began = time.perf_counter()
        NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()
        total += (seconds := time.perf_counter() - began)
        peak = int(notebook.cells[-1].outputs[0].text) / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"{path.stem:32}{seconds:5.1f} s {peak:5.0f} MB {path.stat().st_size / 1e3:5.0f} kB")
    print(f"The series: {total:.0f} s")
