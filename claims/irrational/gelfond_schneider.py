"""Which case of the proof is the true one."""

from verify import claim, quote, rational, show, sqrt

LESSON = "../../lessons/chomp.md"


@claim(
    cited="Gelfond-Schneider theorem",
    source=quote(
        LESSON,
        r"It takes the Gelfond-Schneider theorem to open them "
        r"and find that \sqrt{2}^{\sqrt{2}} is irrational",
    ),
)
def the_power_is_irrational():
    """The number sqrt(2) ** sqrt(2) is irrational."""
    show(not rational(sqrt(2) ** sqrt(2)))
