"""Requests that change nothing: previews, the catalog, recaps, playback and rehearsals."""
