"""Where the command starts."""

import gc
import os
import signal


def main() -> None:
    """Until the imports are done there is nothing to save or report, so Ctrl-C simply ends the process."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    gc.set_threshold(200_000)  # importing makes many objects and no garbage, so collecting often only slows it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, to no purpose
    from backtrack.cli.main import main

    main()


if __name__ == "__main__":
    main()
