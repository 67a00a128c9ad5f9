"""Which row is the header, and which column is which.

`header_row` finds a header by its words, and `first_row` judges a first row whose words we do not know. Then
`headed` or `headerless` fills in a `ListLayout`. The other files each answer one question for those two.
"""
