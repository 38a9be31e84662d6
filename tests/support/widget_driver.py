"""Working a widget without a browser, by the labels of its controls and the script's messages."""


def controls(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from controls(child)


class Reader:
    def __init__(self, panel):
        self.panel, self.received = panel, []
        panel.stage.send = self.received.append

    def __getitem__(self, label):
        [found] = (c for c in controls(self.panel) if getattr(c, "description", "") == label)
        return found

    def __setitem__(self, label, value):
        self[label].value = value

    def click(self, *labels):
        for label in labels:
            self[label].click()

    def grab(self, grip):
        self.panel.stage.act("grab", grip=grip)
        return self.received.pop()

    def drop(self, grip, square):
        self.panel.stage.act("drop", grip=grip, square=square)

    def remove(self, jump):
        self.panel.stage.act("remove", jump=jump)

    def rest(self):
        self.panel.stage.act("rest")

    def tick(self):
        self.panel.stage.act("tick", count=self.panel.stage.note["count"])

    @property
    def game(self):
        return self.panel.game

    @property
    def words(self):
        scene = self.panel.stage.scene
        return " ".join([scene["headline"], *scene["remarks"]])

    @property
    def note(self):
        return self.panel.stage.note["words"]
