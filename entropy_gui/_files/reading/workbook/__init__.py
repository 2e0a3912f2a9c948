"""Read the sheets of .xlsx, .xls and .ods workbooks as grids."""
