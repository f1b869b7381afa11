"""Results as files: for design programs, spreadsheets, figures and the record."""
