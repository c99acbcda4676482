"""Results, written out: REPORT.md, its figures, the web page and JUnit XML."""
