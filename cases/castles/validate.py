"""Holds an input to the handout's promises."""

from collections.abc import Collection

from scenario import CASTLES_NAMED, Case, Command, Scenario, read, write

LARGEST_COORDINATE = 10**8
LARGEST_NUMBER = 10**9
MOST_PLAYERS = 20
SILENT = ("CUT", "OWNER")


def validate(case: Case, castles: int = 200, only: Collection[str] = CASTLES_NAMED.keys()) -> None:
    """`castles` is the most allowed. `only` names the commands allowed besides CUT and OWNER."""
    scenario = read(case.input)
    assert case.input == write(scenario), "the lines must match line 1, with single blanks"
    assert 1 <= len(scenario.castles) <= castles, f"there must be 1 to {castles} castles"
    assert 1 <= scenario.players <= MOST_PLAYERS, f"there must be 1 to {MOST_PLAYERS} players"
    assert 0 <= scenario.radius <= LARGEST_NUMBER, "the radius is out of range"
    points = {(castle.x, castle.y) for castle in scenario.castles}
    assert len(points) == len(scenario.castles), "two castles stand at the same point"
    for x, y, owner, flag in scenario.castles:
        assert max(abs(x), abs(y)) <= LARGEST_COORDINATE, f"({x}, {y}) is off the map"
        assert 0 <= owner <= scenario.players, f"there is no player {owner}"
        assert flag in (0, 1), "a flag is 0 or 1"
    for command in scenario.commands:
        assert command.kind in (*only, *SILENT), f"{command.kind!r} is no command of this group"
        validate_numbers(scenario, command)
    assert any(kind not in SILENT for kind, _ in scenario.commands), "no command prints anything"


def validate_numbers(scenario: Scenario, command: Command) -> None:
    ranges = [range(len(scenario.castles))] * CASTLES_NAMED[command.kind]
    if command.kind == "OWNER":
        ranges.append(range(scenario.players + 1))
    if command.kind == "MISSION ROUNDS":
        ranges += [range(LARGEST_NUMBER + 1)] * 2
        ranges += [range(-LARGEST_NUMBER, LARGEST_NUMBER + 1)] * scenario.players
    assert len(command.numbers) == len(ranges), f"{command.kind} takes {len(ranges)} numbers"
    for number, allowed in zip(command.numbers, ranges, strict=True):
        assert number in allowed, f"{number} is out of range for {command.kind}"
