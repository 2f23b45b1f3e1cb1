"""The columns of the tables that add rules to a mission. A field with a default may be left blank."""

from typing import Annotated, Literal

from msgspec import Struct

from bomber_campaign.charts.schema.columns import About


class Moment(Struct, frozen=True):
    meaning: str
    skipping: str = ""
    """What `skip` does at it, if anything."""
    aloft: bool = True


MOMENTS = {
    "orders": Moment("The briefing opens. The target is not yet known.", aloft=False),
    "target": Moment("The target is known, but not the place in the formation.", aloft=False),
    "briefing": Moment("The briefing's printed rolls are made.", aloft=False),
    "take_off": Moment("The bomber leaves the ground. If it must abort now, it lands again."),
    "zone": Moment("It enters a zone, from zone 2 on, on either leg."),
    "weather": Moment("Next, in every such zone.", "O-1 is not rolled for the target."),
    "cover": Moment("Next, by day.", "G-5 is not rolled, and the cover stays as it is."),
    "turn": Moment("Every turn, before altitude is settled."),
    "waves": Moment("Before B-1 or B-2.", "No fighters come this turn."),
    "empty_wave": Moment("In formation, B-3 has given no fighters.", "B-3 is rolled again."),
    "no_attackers": Moment("That result stands."),
    "wave": Moment("By day, B-3 has given fighters.", "The extra fighter does not join them."),
    "wave_joined": Moment("The extra fighter has joined, and the cover has yet to act."),
    "attack": Moment("Each attack begins."),
    "guns_laid": Moment("The guns are laid for it, and nobody has fired."),
    "shell": Moment("A shell is about to roll its section's chart.", "It does not."),
    "run_in": Moment("Before the target's flak.", "There is no flak, nor any Wild Boar."),
    "bomb_run": Moment("Before O-6.", "The bombs are not dropped."),
    "turn_end": Moment("Every turn, before oil and fuel are counted."),
    "landing": Moment("Back over base, before its weather and G-9."),
    "debriefing": Moment("Before anyone rolls to recover.", aloft=False),
}

Tone = Literal["plain", "good", "great", "bad", "grave"]
Sky = Literal["clear", "cloud", "storm", "night", "contrails"]
_When = Annotated[str, About("Conditions, all of which must hold.")]
SENTENCE = About("What the log says of it.")
LOG_TONE = About("That sentence's colour. Play stops for a grave one.")
SLOTS = ("bomber", "pilot", "target", "zone", "over", "altitude", "engine")
"""What a sentence may name in braces."""


class OptionRow(Struct, frozen=True):
    """An optional rule. When it is ticked, the tables in the folder options/ID lie over all others."""

    option: Annotated[str, About("Its id, in one word.", defines="option")]
    name: Annotated[str, About("Its name as the player reads it.")]
    meaning: Annotated[str, About("What it does, in a line.")]
    group: Annotated[str, About("The heading that it is listed under.")] = "House rules"
    credit: Annotated[str, About("Whose rule it is.")] = ""
    offered: Annotated[str, About("Conditions on the campaigns that it applies to.")] = ""
    needs: Annotated[str, About("Options that must be ticked with it, where they are offered.")] = ""
    conflicts: Annotated[str, About("Options that cannot be.")] = ""
    tours_only: Annotated[bool, About("Whether it means nothing in a single mission.")] = False
    always: Annotated[bool, About("Whether it is in force wherever it applies, with no tick.")] = False
    borrows: Annotated[str, About("Stock files to lay beneath its own, such as `b17g/routes.csv`.")] = ""


class MomentRow(Struct, frozen=True):
    """Something that happens at a moment of the mission. Rows for one moment are taken in order."""

    rule: Annotated[str, About("Its id.")]
    name: Annotated[str, About('The log\'s reason for whatever comes of it, such as "icing".')]
    moment: Annotated[str, About("The moment.", refers="moment")]
    effect: Annotated[str, About("What happens: most often `roll CHART`.")]
    when: _When = ""
    sentence: Annotated[str, SENTENCE] = ""
    log_tone: Annotated[Tone, LOG_TONE] = "plain"
    for_all: Annotated[bool, About("Whether a squadron has the same dice for its rolls, as for weather.")] = (
        False
    )


class ModifierRow(Struct, frozen=True):
    """A modifier on every roll of some charts."""

    modifier: Annotated[str, About("Its id.")]
    name: Annotated[str, About("The reason that the log gives for it.")]
    charts: Annotated[str, About("The charts, with spaces between.")]
    value: Annotated[int, About("What is added.", -100, 100)]
    when: _When = ""


class SwapRow(Struct, frozen=True):
    """Another chart, or another case of the same one, to roll instead. The last row that holds wins."""

    swap: Annotated[str, About("Its id.")]
    chart: Annotated[str, About("The chart that the rules ask for.", refers="chart")]
    use: Annotated[str, About("The chart to roll, which takes the same effects.", refers="chart")]
    case: Annotated[str, About("Its case.", refers="case")] = ""
    when: _When = ""


class MarkRow(Struct, frozen=True):
    """A state that the effect `mark` puts the bomber in, and that conditions can ask about."""

    mark: Annotated[str, About("Its id.", defines="mark")]
    name: Annotated[str, About("What the screen calls it. Blank keeps it out of sight.")] = ""
    lasts: Annotated[
        Literal["mission", "zone", "both_ways", "wave"],
        About("To the end, until the next zone, in this zone on both legs, or until the wave ends."),
    ] = "mission"
    slow: Annotated[bool, About("Whether she is slow, and so loses the formation at the next zone.")] = False
    may_abort: Annotated[bool, About("Whether turning back counts toward the tour.")] = False
    silences: Annotated[str, About("A gun that cannot fire meanwhile.", refers="gun")] = ""
    hampers: Annotated[str, About("A gun that needs a 6 meanwhile.", refers="gun")] = ""
    sky: Annotated[Sky, About("How the board shows it.")] = "clear"
    escort: Annotated[str, About("A stock drawing for the escorts meanwhile.")] = ""


class QuestionRow(Struct, frozen=True):
    """A choice of yes or no, for the effect `ask`. A script answers it by its id, and `plain` says no."""

    question: Annotated[str, About("Its id.", defines="question")]
    headline: Annotated[str, About("How it is put to the player.")]
    yes: Annotated[str, About("The label of one answer.")] = "Yes"
    yes_means: Annotated[str, About("What follows from it.")] = ""
    no: Annotated[str, About("The label of the other.")] = "No"
    no_means: Annotated[str, About("What follows from that.")] = ""
    best_says_yes: Annotated[
        str, About("Conditions under which `best` says yes. If blank, it flies onward to find out.")
    ] = ""
