from pnp.base.errors import Advice, Option
from pnp.studio.wording import worded


def test_advice_names_the_studios_controls_and_no_flag():
    advice = Advice("Use ", Option("columns", "stats=cost"), ", or more ", Option("bleed"), ".")
    assert worded(advice) == 'Use the Columns button (stats=cost), or more "bleed".'
