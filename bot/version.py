"""The release, for `turntable --version` and for the package."""

VERSION = "1.1.0"
