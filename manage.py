#!/usr/bin/env python
from dragons.site.cli import main

if __name__ == "__main__":
    main()
