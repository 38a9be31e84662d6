"""Any finite Markov chain. Nothing here knows about boards or dice.

Read chain.py for the questions, and then journey.py for how they are answered.
"""
