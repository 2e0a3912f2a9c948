"""Reports, pages, spreadsheets and code made from a sandbox."""
