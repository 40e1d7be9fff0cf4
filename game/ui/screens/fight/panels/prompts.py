"""Questions put to the player during a fight, in a panel that leaves the map in view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pygame import Rect

from game.base.words import counted
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.prompts import Choice, Option, Over
from game.protocol.rolls import total
from game.ui import kit
from game.ui.screens.fight.controls import Controls
from game.ui.widgets.log.entries import OUTCOMES, LogEntry, entry
from game.ui.widgets.log.rows import draw_row, row_height
from game.ui.widgets.log.sums import percent, signed_term, sum_tip
from game.view.records import FieldView, Sheet

WIDTH = 400
_PAD, _INDENT, _DICE = 14, 30, 34


@dataclass(frozen=True)
class Answer:
    option: Option
    key: str
    action: kit.Action


@dataclass(frozen=True)
class PanelQuestion:
    title: str
    text: str
    answers: Sequence[Answer]
    meeting: ev.RangeRolled | None = None  # the roll for the distance at which the sides met
    rolls: Sequence[LogEntry] = field(default_factory=list)
    company: Sequence[kit.TextRun] = field(default_factory=list)  # the names of the foes met
    final: bool = False  # the panel reports how the fight ended
    keeps_rolls: bool = False  # if the rolls do not fit, scroll instead of leaving them out


def _contact(controls: Controls, prompt: Choice, answers: list[Answer]) -> PanelQuestion:
    """Builds the question asked when two sides meet, with the foes, the range dice and the sight rolls."""
    app, log = controls.app, list(controls.app.game.log)
    # This meeting's dice are those rolled since anyone last moved or a fight last ended.
    start = max((n for n, event in enumerate(log) if isinstance(event, ev.FightEnded | ev.Moved)), default=0)
    meeting = next((event for event in reversed(log[start:]) if isinstance(event, ev.RangeRolled)), None)
    looks = [
        event for event in log[start:] if isinstance(event, ev.Checked) and event.perception == "first_sight"
    ]
    company = []
    for (name, page), count in Counter((foe.name, foe.page) for foe in controls.scene.foes).items():
        label = (f"{name} ×{count}" if count > 1 else name).replace(" ", "\xa0")
        company += [kit.TextRun(label, "red", "bold", partial(app.open_codex, page))]
        company += [kit.TextRun("   ")]
    # The sides roll again each time that the gap closes, and it is their last rolls that decide.
    last = {look.who.friend: look for look in looks}
    rolls = [entry(look, app.content.ruleset.d20.threshold) for look in last.values()]
    return PanelQuestion(prompt.title, prompt.text, answers, meeting, rolls, company)


def _tally(fought: FieldView) -> str:
    fallen = sum(token.side != 0 and token.fell_in_this_fight for token in fought.tokens)
    return f"{counted(max(1, fought.round), 'round')} fought, {counted(fallen, 'foe')} down."


def _arena_title(field: FieldView, hero: Sheet) -> str:
    if field.outcome == "won" and not hero.lf:
        return f"{hero.name} fell, but the fight is won"
    return OUTCOMES[field.outcome or "drawn"]


def question(controls: Controls) -> PanelQuestion | None:
    """Returns the question to show in the panel, if any. Story scenes have a panel of their own."""
    app, scene = controls.app, controls.scene
    prompt = scene.view.prompt
    if offer := controls.confirming:
        yes = Answer(Option("", "Lay down your arms"), "enter", partial(controls.submit, offer.command))
        return PanelQuestion(
            f"{offer.label}?", offer.text, [yes, Answer(Option("", "Fight on"), "escape", controls.cancel)]
        )
    if isinstance(prompt, Over):
        text = f"{_tally(scene.field)} {scene.view.record.cause}".strip()
        answers = [Answer(Option("", "Fight again"), "enter", app.again)]
        answers.append(Answer(Option("", "Back to the title"), "t", app.to_title))
        return PanelQuestion(_arena_title(scene.field, scene.view.party[0]), text, answers, final=True)
    if not isinstance(prompt, Choice) or prompt.topic == "scene":
        return None
    answers = [
        Answer(option, str(number), partial(controls.submit, do.Choose(option.id)))
        for number, option in enumerate(prompt.options, 1)
    ]
    if prompt.topic in ("contact", "ambushed"):
        return _contact(controls, prompt, answers)
    if prompt.topic != "aftermath":
        return PanelQuestion(prompt.title, prompt.text, answers)
    if scene.field.outcome == "won":
        lead = [_tally(scene.field)]
    else:
        # A meeting that ends by itself has no summary, so the log's last note is shown to say why.
        lead = [] if prompt.text else [event.text for event in app.told if isinstance(event, ev.Noted)][-1:]
    return PanelQuestion(prompt.title, " ".join([*lead, prompt.text]).strip(), answers, final=True)


def _answer_height(canvas: kit.Canvas, option: Option, width: int) -> int:
    return 27 + kit.paragraph_height(canvas, option.reason or option.text, width - _INDENT - 8, "small")


def _draw_answer(canvas: kit.Canvas, box: Rect, answer: Answer) -> None:
    option = answer.option
    tip = sum_tip(option.label, option.terms) if option.terms else None
    item = kit.Button(
        "", "", answer.action, "advised" in option.stakes, disabled=option.reason or None, tip=tip
    )
    kit.button(canvas, box, item)
    faint = "faint" if option.reason else None
    key = canvas.text(kit.key_label(answer.key), (box.x + 10, box.y + 3), "bold", faint or "amber")
    x = max(box.x + _INDENT, key.right + 10)
    chance = percent(option.chance) if option.chance is not None else ""
    end = canvas.text(chance, (box.right - 10, box.y + 3), "bold", "teal", anchor="topright")
    if option.terms:
        roll = f"d20 {signed_term(total(option.terms))}"
        end = canvas.text(roll, (end.x - 10, end.centery), "small", "dim", anchor="midright")
    canvas.text(option.label, (x, box.y + 3), "bold", faint or "ink", width=end.x - x)
    about = (box.x + _INDENT, box.y + 23, box.w - _INDENT - 8, 0)
    kit.paragraph(canvas, about, option.reason or option.text, "small", faint or "dim")


def draw_question(
    canvas: kit.Canvas, rect: Rect, controls: Controls, asked: PanelQuestion, scroll: kit.ScrollState
) -> None:
    """Draws the panel at the top of `rect`. It is as tall as it needs to be, and scrolls if it must."""
    width = rect.w - 2 * _PAD - (14 if scroll.limit else 0)
    text = kit.paragraph_height(canvas, asked.text, width)
    company = kit.paragraph_height(canvas, asked.company, width)
    rolls = [row_height(canvas, roll, width) for roll in asked.rolls]
    answers = [_answer_height(canvas, answer.option, width) for answer in asked.answers]
    title = kit.paragraph_height(canvas, asked.title, width, "heading")
    height = title + text + company + (_DICE if asked.meeting else 0) + sum(answers) + 4 * len(answers) + 10
    if height + sum(rolls) + 2 * _PAD > rect.h and not asked.keeps_rolls:
        # The log has the same rolls, and the answers matter more.
        rolls = []
    height += sum(rolls)
    room = canvas.panel(rect.move_to(h=min(rect.h, height + 2 * _PAD)), "amber", pad=_PAD)
    with kit.scroll_area(canvas, room, scroll, height) as body:
        body.w = width
        kit.paragraph(canvas, kit.cut_top(body, title, 2), asked.title, "heading", "amber")
        kit.paragraph(canvas, kit.cut_top(body, text, 0), asked.text)
        kit.paragraph(canvas, kit.cut_top(body, company, 4), asked.company)
        if meeting := asked.meeting:
            row = kit.cut_top(body, _DICE, 0)
            canvas.text("Range", kit.cut_left(row, 48).midleft, "body", "dim", anchor="midleft")
            for die in meeting.dice:
                kit.d6(canvas, die, kit.cut_left(row, 24, 5).center, 24)
            end = canvas.text(f"{meeting.metres} m", row.midright, "heading", anchor="midright")
            canvas.text(
                meeting.formula.replace("*", "×"),
                (row.x + 4, row.centery),
                "body",
                "dim",
                anchor="midleft",
                width=end.x - row.x - 8,
            )
        for roll, tall in zip(asked.rolls, rolls, strict=False):
            draw_row(canvas, roll, kit.cut_top(body, tall, 0), controls.app.open_codex)
        kit.cut_top(body, 6, 0)
        for answer, tall in zip(asked.answers, answers, strict=True):
            _draw_answer(canvas, kit.cut_top(body, tall, 4), answer)


def bind_answers(canvas: kit.Canvas, asked: PanelQuestion) -> None:
    """Binds each answer's key. Enter picks the only answer, or the advised one."""
    canvas.ask(asked.title)
    for answer in asked.answers:
        press = kit.Button("", "", answer.action, disabled=answer.option.reason or None).press
        for key in (answer.key, f"kp{answer.key}") if answer.key.isdigit() else (answer.key,):
            canvas.bind(key, press)
        if len(asked.answers) == 1 or "advised" in answer.option.stakes:
            canvas.bind("enter", press)
