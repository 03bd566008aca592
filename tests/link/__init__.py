"""The link between tabs and the bridge, run in Node on a clock that the tests move."""
