#!/usr/bin/env python3
from registry.cli import main

if __name__ == "__main__":
    main()
