"""What makes the five files quick and safe. It may use a game, but never a chain.

Making a chain
    transitions         A chain's states and probabilities, as arrays.
    parse_transitions   Making those from a dict, a matrix or a rule. It uses the next three.
    parse_states        The names of the states.
    parse_table         The shape and the labels of a matrix.
    totals              The check that each row adds up to 1.
    turns               Making the transitions from a game.
    extra_rolls         The same for turns that have several rolls.
    records             A record of states, to which a chain is fitted.

Asking about it
    questions           Reading the states that a question names.
    messages            The wording of the refusals that the five files raise.
    linear              Solving x = b + Qx without losing digits.
    working             Solving the same equations, with every step kept.
    matrix              A matrix that is labelled by states.
    powers              Multiplying by one matrix again and again.
    rounds              The table that holds the distribution of a length.
    tails               How much of that table a question needs.

Simulating it
    loops               Playing many games at once.
    batches             Sharing those games among the processor's cores.
"""
