"""The file formats that teams keep their knowledge in, each read as Markdown or as rows of cells."""
