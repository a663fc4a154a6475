"""Things to print, as PDFs at true scale. Only `liars-table print` loads this."""
