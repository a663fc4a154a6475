"""What makes the table appear in Home Assistant: one event entity, for the moments worth a light."""

import json

from firmware_host.outputs.mqtt.connection import EVENT, STATUS

DISCOVERY = "homeassistant/event/liars_table/moment/config"

_MOMENTS = ("round", "challenged", "lie", "truth", "click", "bang", "won")

# Home Assistant passes over an event for which this gives nothing.
_TEMPLATE = """\
{% set kind = value_json.event %}
{% if kind in ('shot', 'poisoned') %}{% set kind = 'bang' if value_json.dead else 'click' %}
{% elif kind == 'verdict' %}{% set kind = 'lie' if value_json.lie else 'truth' %}{% endif %}
{% if kind in MOMENTS %}{{ dict(value_json, event_type=kind) | tojson }}{% endif %}"""


def discovery() -> str:
    return json.dumps(
        {
            "name": "Moment",
            "unique_id": "liars_table_moment",
            "icon": "mdi:cards-playing",
            "device": {"identifiers": ["liars_table"], "name": "Liars Table"},
            "origin": {"name": "liars-table"},
            "availability_topic": STATUS,
            "state_topic": EVENT,
            "event_types": _MOMENTS,
            "value_template": _TEMPLATE.replace("MOMENTS", str(_MOMENTS)).replace("\n", ""),
        }
    )
