import sys

from entropy_gui import main

if __name__ == "__main__":
    sys.exit(main())
