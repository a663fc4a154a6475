"""Builds the cards that the scenarios start from, so that progress and errors are seen before they begin."""

import sys
from concurrent.futures import ThreadPoolExecutor

from rig import IN_A_HURRY, RigError
from rig.build.cards import furnished, released, set_up_for_the_kit
from rig.build.image import image

wanted = [furnished] if IN_A_HURRY else [furnished, released, set_up_for_the_kit, image]
with ThreadPoolExecutor() as builders:
    try:
        for card in [builders.submit(build) for build in wanted]:
            card.result()
    except RigError as error:
        sys.exit(f"The rig could not be built: {error}")
