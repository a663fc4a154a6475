# An automation for Home Assistant: make a new one, pick "Edit in YAML", paste this, and put your own light in place
# of each light.living_room. For several lights, make one for each, with scene ids of its own. To try it:
#
#     mosquitto_pub -h HOST -t liars-table/event -m '{"event": "shot", "dead": true}'
#
# Home Assistant does not know the colour of a light that is off. So the light is switched on first, and gets its own
# colour back before it goes off again. A light that does not report its colour within 2 s is not made red.
alias: Red on a bang
triggers:
  - trigger: mqtt
    topic: liars-table/event
    value_template: "{{ 'bang' if value_json.get('dead') else 'other' }}"
    payload: bang
mode: single
max_exceeded: silent
actions:
  - action: scene.create
    data:
      scene_id: before_the_bang
      snapshot_entities: [light.living_room]
  - action: light.turn_on
    target:
      entity_id: light.living_room
  - wait_template: "{{ state_attr('light.living_room', 'brightness') is not none }}"
    timeout: 2
  - action: scene.create
    data:
      scene_id: its_own_colour
      snapshot_entities: [light.living_room]
  - if: "{{ wait.completed }}"
    then:
      - action: light.turn_on
        target:
          entity_id: light.living_room
        data:
          rgb_color: [255, 0, 0]
          brightness: 255
          transition: 0
      - delay: 2
      - action: scene.turn_on
        target:
          entity_id: scene.its_own_colour
        data:
          transition: 0
      - delay: 1
  - action: scene.turn_on
    target:
      entity_id: scene.before_the_bang
  - delay: 2
