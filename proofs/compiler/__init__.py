"""All the Python between a user's file and its Lean statement. Read it in this order.

loader       runs the file, and checks what its hooks return
sources      finds the syntax tree of a function that is running
terms        the typed language that Python is compiled to
paths        where the compiler is, and on which paths the code raises
value_sets   the few values that a number can have
values       what a Python expression may stand for, and the merging of branches
arithmetic   the rules for numbers
operations   the rules for the other operators, the built-in functions and the methods
library      the built-in functions that are loops, written in Python
names        constants and attributes
frames       local variables, and the ways out of a block
syntax       the front end: a rule for each kind of statement and expression
lean         the definitions, printed for Lean
statement    the boards, and the statement about them
"""
