"""Reading a verdict as a student would."""

import re


def named(verdict):
    """The one cause that a verdict puts forward, if it does."""
    found = re.search(r"what you get if (.*)\.", verdict.message)
    return found and found[1]


def listed(verdict):
    """The causes that a verdict says it cannot choose between."""
    return re.findall("• if (.*)", verdict.message)
