"""The catalog as spreadsheets: reading, importing and exporting them."""
