"""How an answer is judged. The calls that readers make are in course/check.py.

verdict             what a check says
counting            how verdicts become marks, while nbgrader runs a notebook
numbers             reading one number, and comparing it with its key
luck                how far from the exact value a sound simulation can be
entries             reading the numbers in a list, a dict or a table
passages            the keys for an expected time and a hitting probability
mistakes            what each likely mistake would give instead
algebra             a transition matrix, and the values that solve the first-step equations
balance             a stationary distribution
own_answer          an instructor's own question
functions           a student's function, on rolls chosen in advance
run_student_code    calling that function safely
"""
