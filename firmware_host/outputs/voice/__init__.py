"""The barkeeper's voice, and the sounds.

In the table's process, `barkeeper` turns cues into orders, with `names` and `counts` as they are said, and
`process` hands them on. In the speech process, `__main__`, `schedule` says what sounds when, `speech` and
`sounds` make it, and `speaker` plays it: through `alsa` on Linux, and `laptop` on macOS and Windows.
"""
