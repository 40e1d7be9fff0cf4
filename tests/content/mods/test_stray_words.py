"""`check` names the line of a word that can never match, in the kinds that people and the law are made of."""

from game.content.review import review

MISTAKES = """
[routine.idler]
name = "Idler"
shifts = [{ hour = 0, at = "seat", rooms = ["gun_shpo"], doing = "Idling" }]

[template.ronin]
patch = true
womens_names = ["Akane", "Tomoeh"]

[template.drifter]
copy_from = "wastelander"
name = "Drifter"
names = ["Ash"]

[site.bunker]
patch = true
interior.circuits = [{ machine = "bar" }]

[campaign]
patch = true
towns.break_in = "burglery"

[event.scuffle]
name = "Scuffle"
text = "Somebody saw."
do = [{ verb = "offence", crime = "asault" }]
"""


def test_each_stray_word_is_reported_on_its_line(mod):
    found, lines = review([mod(MISTAKES)]), MISTAKES.split("\n")
    said = [(lines[each.line - 1], each.message) for each in (*found.errors, *found.warnings)]
    for word in ("gun_shpo", "Tomoeh", "bar", "burglery"):
        assert any(f'"{word}"' in line and f"'{word}'" in message for line, message in said), said
    assert any("'asault'" in message for _, message in said)
    assert not any("drifter" in message for _, message in said)
