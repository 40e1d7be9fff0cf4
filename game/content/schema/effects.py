from game.content.schema.fields import Entry


class Effect(Entry):
    pass
