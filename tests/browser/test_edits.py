"""After any run of edits, a live view and the headless player both show what a fresh effect would."""

import copy

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import notebook_particles as nbp
from notebook_particles.widget import throttle

from .pictures import agree, difference
from .test_parity import blob, cloud, scene

EMITTER = {
    "count": [0, 40, 150],
    "size": [6, (2, 30), 90, nbp.OverLife([0, 25])],
    "color": ["red", ("teal", "gold"), nbp.Choice(["white", "blue"])],
    "texture": ["glow", "star", ["disc", blob(20, 9, 1)], blob(16, 16, 2)],
    "blend": ["add", "alpha"],
    "lifetime": [1.1, (0.5, 3)],
    "launch_time": [None, 0, (0, 1), nbp.Choice([0.4, 0.1])],
    "loop": [True, False],
    "period": [None, 0.9],
    "spin": [0, (-90, 90)],
    "drag": [None, 1.5],
    "force": [None, "-2.0 * p", nbp.Floor(-0.3)],
    "trail": [None, nbp.Emitter(count=3, lifetime=0.4)],
}
EFFECT = {"seed": [0, 1], "width": [160, 201], "background": ["black", "navy", None], "bloom": [None, 0.5]}


def changes(table):
    return st.sampled_from([{name: value} for name, values in table.items() for value in values])


def test_random_edits_leave_both_players_right(stage):
    class Edits(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.effect = scene(cloud(count=60), width=160, height=120)
            self.view = stage.show(self.effect, time=0.7, playing=False)

        @rule(which=st.integers(0, 2), change=changes(EMITTER))
        def edit_a_layer(self, which, change):
            self.effect.layers[which % len(self.effect.layers)].update(**change)

        @rule(change=changes(EFFECT))
        def edit_the_effect(self, change):
            self.effect.update(**change)

        @rule(which=st.integers(0, 2))
        def add_or_remove_a_layer(self, which):
            if 1 < len(self.effect.layers) > which:
                self.effect.remove(self.effect.layers[which])
            else:
                self.effect.add(cloud(count=30, color="lime"))

        @invariant()
        def both_players_show_a_fresh_copy(self):
            throttle.flush()
            stage.sync()
            fresh = copy.deepcopy(self.effect).render(0.7)
            assert np.array_equal(self.effect.render(0.7), fresh)
            shown = stage.capture(self.view, 0.7)
            assert agree(shown, fresh), difference(shown, fresh)

        def teardown(self):
            stage.clear()

    run_state_machine_as_test(Edits, settings=settings(max_examples=5, stateful_step_count=20))
