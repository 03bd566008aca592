"""What armory files, scenario files and exports share: encodings, syntax errors and CSV cells."""
