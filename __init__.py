"""Machine-checked mathematics of Sudoku and Latin-square games."""
