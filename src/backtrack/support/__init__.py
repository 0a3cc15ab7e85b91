"""What any program needs: text, tables, files, threads and random numbers. It knows no search."""
