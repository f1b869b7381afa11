"""The version of the package, the page and the command."""

VERSION = "1.0.0"
