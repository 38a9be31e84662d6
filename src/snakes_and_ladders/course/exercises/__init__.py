"""The keys to the notebooks' exercises. Each key is computed when its check runs.

An exercise's name is its notebook's number, a dot, and its own. If the answer to 1.2 is one number,
`key_1_2` gives it with its likely mistakes, to be judged as `sl.check.answer` judges a number. Any
other exercise, such as 3.2, has a function `judge_3_2` that gives the verdict itself.
"""
