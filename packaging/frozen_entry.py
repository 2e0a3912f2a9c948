"""Where the frozen program starts: as the command, or as the child process that reads a large file for it."""

import sys

from entropy_gui import main
from entropy_gui._files.read_process import serve_if_child

serve_if_child()
sys.exit(main())
