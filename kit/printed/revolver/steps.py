"""The revolver's pictures in docs/kit.md. The frame lies on its left side, with the muzzle to the right."""

from collections.abc import Sequence
from typing import Any

from build123d import Pos, VectorLike

from kit.printed.pictures import Picture
from kit.printed.revolver import frame, layout, motion, servo, stand, works
from kit.printed.revolver.assembly import assembly, fixed, moving, screws, word
from kit.printed.revolver.outside import barrel, drum, grip, muzzle
from kit.printed.things import Thing, moved, named

Coming = tuple[Sequence[Thing], VectorLike]

_ABOVE, _SLANTING, _BELOW = (0, 89), (12, 55), (15, -48)
_LEAD = ((13, -3, -24), (21, -11, -22), (21.5, -12, -12), (22, -18, -6))  # round, and back into the frame


def steps() -> list[Picture]:
    return [*building(), *_working()]


def _down(height: float, *things: Thing) -> Coming:
    return things, (0, 0, height)


def building() -> list[Picture]:
    """In the order in which it is put together."""
    held, motor, clamp, cover = screws(), servo.servo(), frame.clamp(), frame.cover()
    horn, crank, lever, flag, hammer, spring = moving(0)
    (post,) = named(fixed(), "revolver-stand")
    toe, peg, pivot = (*layout.TOE, 7), (*motion.peg(0), 11), (*layout.LEVER_POST, 13)
    close: dict[str, Any] = {"eye": _ABOVE, "close_up": [hammer, lever, clamp]}
    done: list[Thing] = [frame.frame()]
    pictures = []

    def step(name: str, *coming: Coming, onto: Sequence[Thing] = (), **how: Any) -> None:
        """`onto` is for what is put together away from the frame."""
        pictures.append(Picture(f"revolver-{name}", [*(onto or done)], coming, **{"eye": _SLANTING, **how}))
        done.extend(thing for things, _ in coming for thing in things if not onto)

    labels: dict[str, Any] = {"clamp": clamp, "servo": motor, "notch for\nthe lead": (9, 0, -12)}
    step("servo", _down(80, motor), _down(120, clamp), _down(155, *held["clamp"]), labels=labels)

    labels = {"horn, with\nits own screw": horn, "mark": (0, -25, 2)}
    step("horn", _down(0, horn), labels=labels, eye=(0, 72), close_up=[clamp, lever, crank])

    done.append(short := servo.lead(*_LEAD, (30, -26, 2), (50, -30, 22), (70, -32, 26)))
    labels = {"left drum": drum(-1), "the lead\ncomes back in": (21.5, -12, -11)}
    step("left-drum", _down(-135, drum(-1)), _down(45, *held["drum-left"]), labels=labels)

    done[done.index(short)] = lead = servo.lead(
        *_LEAD, (26, -29, -1), (26, -46, 0), (16, -118, 0), (13, -140, 0)
    )
    labels = {"stand": post, "screw": held["stand"][0], "plug": lead, "left drum": drum(-1)}
    step("stand", _down(0, post), _down(-35, *held["stand"]), labels=labels, eye=_BELOW)

    labels = {"hammer": hammer, "spring": spring, "heel": (*layout.HEEL, 7), "toe": toe}
    step("spring", _down(0, hammer), _down(0, spring), _down(70, *held["spring"]), labels=labels, eye=(0, 76))

    labels = {"flag": flag, "barrel": barrel(), "muzzle": muzzle(), "sight": (152, 52, 0)}
    ends = ([muzzle()], (30, 0, 0)), (held["muzzle"], (75, 0, 0)), ([flag, works.inked()], (-95, 0, 0))
    step("barrel", *ends, onto=[barrel()], labels=labels, eye=(25, 55))

    labels = {"flag": flag, "barrel": barrel(), "screw, from\nunderneath": held["barrel"][0]}
    step(
        "flag",
        _down(75, barrel(), muzzle(), flag, *held["muzzle"]),
        _down(-45, *held["barrel"]),
        labels=labels,
    )

    step("crank", _down(0, crank), labels={"crank's peg": peg, "hammer's toe": toe, "horn": horn}, **close)

    labels = {"crank's peg, in\nthe lever's slot": peg, "lever's post": pivot}
    labels["lever's peg, in\nthe flag's slot"] = (motion.lever_tip(0), 21, 11)
    step("lever", _down(0, lever), labels=labels, **close)

    labels = {"cover, seen\nfrom inside": (-65, -60, layout.INSIDE), "right drum": drum(1), "rib": (0, 39, 2)}
    step(
        "right-drum",
        _down(90, drum(1)),
        _down(-40, *held["drum-right"]),
        onto=[cover],
        labels=labels,
        eye=_BELOW,
    )

    on_top = _down(0, cover, drum(1), *held["drum-right"]), _down(25, grip(1))
    labels = {"cover": cover, "right grip": grip(1)}
    step("cover", *on_top, _down(65, *held["cover"], *held["grip-right"]), labels=labels)

    labels = {"left grip": grip(-1)}
    step("left-grip", _down(-25, grip(-1)), _down(-60, *held["grip-left"]), labels=labels, eye=_BELOW)
    return pictures


def _working() -> list[Picture]:
    shut, opened = [], []
    left_off: list[Thing] = [frame.cover(), drum(1), grip(1)]
    left_off += [each for name in ("cover", "drum-right", "grip-right") for each in screws()[name]]
    for place, position in enumerate(("cock", "click", "bang")):
        turn, along = motion.turn_at(position), Pos(X=250 * place)
        shut += moved([*assembly(turn), word(turn)], along)
        inside = [*(thing for thing in fixed() if thing not in left_off), *moving(turn)]
        opened += moved([*moved(inside, stand.upright()), word(turn)], along)
    return [
        Picture("revolver-working", shut, eye=(12, 10), size=(1440, 380)),
        Picture("revolver-inside", opened, eye=(0, 0), size=(1440, 380)),
    ]
