"""The two boards in ngspice, with six seats on 1.5 m cables. figures.txt has each figure's worst run.

Not simulated: the expanders' bus, which never leaves the base board; heat; static; a Pi 5's own I²C timing.
"""
