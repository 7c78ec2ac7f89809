import os
import sys

# `python -m` puts the working folder first, where a `json.py` among the claims would be run.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    del sys.path[0]

from verify.cli import main

sys.exit(main())
