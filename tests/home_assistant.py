"""As much of Home Assistant as examples/red-on-a-bang.yaml uses, with one lamp, on virtual time.

As there, a lamp that is off has no colour in its state, and a scene that holds it only switches it off.
"""

from jinja2 import Template

OFF = {"state": "off"}


class Lamp:
    """It remembers its look while it is off, and reports each change `lag` seconds late."""

    def __init__(self, is_on, look, lag):
        self.is_on, self.look, self._lag = is_on, look, lag
        self.shown, self._reports = [], [(-1, self._state())]

    def turn(self, now, is_on, **data):
        data.pop("transition", None)
        self.is_on, self.look = is_on, self.look | data
        self.shown.append(self._state())
        self._reports.append((now + self._lag, self._state()))

    def reported(self, now):
        return [state for at, state in self._reports if at <= now][-1]

    def _state(self):
        return {"state": "on", **self.look} if self.is_on else OFF


class HomeAssistant:
    def __init__(self, automation, lamp):
        assert automation.get("mode", "single") == "single"
        self._actions, self._lamp, self._scenes = automation["actions"], lamp, {}
        self._now, self._wait = 0.0, {}

    def trigger(self, at):
        if at >= self._now:  # or it is still running
            self._now = at
            self._run(self._actions)

    def _run(self, steps):
        for step in steps:
            match step:
                case {"delay": seconds}:
                    self._now += seconds
                case {"wait_template": template, "timeout": seconds}:
                    until = self._now + seconds
                    while not self._holds(template) and self._now < until:
                        self._now += 0.125
                    self._wait = {"completed": self._holds(template)}
                case {"if": template, "then": then}:
                    self._run(then if self._holds(template) else [])
                case {"action": "scene.create", "data": {"scene_id": name}}:
                    self._scenes[f"scene.{name}"] = self._lamp.reported(self._now)
                case {"action": "scene.turn_on", "target": {"entity_id": name}}:
                    if (look := dict(self._scenes[name])) != self._lamp.reported(self._now):
                        self._lamp.turn(self._now, look.pop("state") == "on", **look)
                case {"action": "light.turn_on"}:
                    self._lamp.turn(self._now, True, **step.get("data", {}))
                case _:
                    raise ValueError(f"{step} is not emulated.")

    def _holds(self, template):
        state = self._lamp.reported(self._now)
        return (
            Template(template).render(state_attr=lambda _, name: state.get(name), wait=self._wait) == "True"
        )
