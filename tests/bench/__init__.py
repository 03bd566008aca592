"""`make bench`: the bridge against a durable echo. See docs/reference/performance.md."""
