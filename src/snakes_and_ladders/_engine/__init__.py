"""What makes the five files quick and safe. It may use a game, but never a chain.

transitions         a chain's states and chances, as arrays
parse_transitions   making those from a dict, a matrix or a rule
turns               making them from a game
records             a record of states, to which a chain is fitted
questions           the states that a question names, and the states that matter to it
linear              x = b + Qx, without losing digits
matrix              a matrix labelled by states
working             the same equations, with every step kept
rounds, tails       a length's distribution round by round, and sums over all of it
loops, batches      playing many games at once, on every core
"""
