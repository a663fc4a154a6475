import click

from kit.boards import netlist
from kit.boards.spice import report, studies
from kit.boards.spice.deck import SpiceError
from kit.boards.spice.table import Boards


@click.command()
@click.option("--write", is_flag=True, help="Put the figures in figures.txt.")
@click.option("--check", is_flag=True, help="Fail too if that file has other figures.")
def main(write: bool, check: bool) -> None:
    """Simulates the routed boards and prints each figure beside its limit. Fails if one is missed."""
    try:
        done = list(studies.run(Boards(netlist.read("base"), netlist.read("seat"))))
    except SpiceError as error:
        raise click.ClickException(str(error)) from None
    figures = report.text(done)
    click.echo(figures)
    faults = [
        f"{study.title}: {each.limit.name} must {study.must} its limit."
        for study in done
        for each in study.wrong
    ]
    if write:
        report.FILE.write_text(figures, "utf-8")
    if check and (stale := report.differences(report.FILE.read_text("utf-8"), figures)):
        faults += [f"figures.txt has {old!r}, and ngspice gives {new!r}." for old, new in stale]
        faults.append("Run `python -m kit.boards.spice --write`.")
    if faults:
        raise click.ClickException("\n".join(faults))


main()
