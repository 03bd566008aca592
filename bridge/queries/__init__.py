"""Requests that change nothing: previews, the catalog, recaps, scenario files and rehearsals."""
