"""An option that several subcommands share."""

import argparse


def add_catalogue(parser: argparse._ActionsContainer) -> None:
    """No other option of these commands runs a user's Python."""
    parser.add_argument(
        "--catalogue",
        metavar="FILE.py",
        help="run this Python file or module, and use its claims in place of the built-in catalogue",
    )
