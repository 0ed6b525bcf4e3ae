#!/usr/bin/env python3
"""Prints one of the benchmarks' generated instances in Knuth's format."""

import argparse

from cases import generate

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="a family and its arguments, such as queens-12 or latin-40-36-1")
    try:
        print(generate(parser.parse_args().name).knuth_text(), end="")
    except ValueError as error:
        parser.error(str(error))
