"""The numerics that every model shares: from rows of data to a small problem, ‖c − Aw‖².

Read in this order:

1. `monomials`: which features a degree makes.
2. `basis`: the same polynomials, written so that no digits are lost.
3. `factors`: any number of rows, squeezed into one small triangular matrix.
4. `rank`: which directions those rows determine.
5. `reduced`: a training set as basis and factor, and the polynomials fitted to it.
6. `features`: the A and c that a model's solver receives.

`unit_columns` and `batches` are small helpers.
"""
