"""Makes maps with commands, and smaller inputs from an input."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from random import Random

from scenario import CASTLES_NAMED, Case, Castle, Command, Scenario, read, write


def generate(
    rng: Random,
    castles: int,
    span: int,
    radius: int,
    ask: Sequence[str],
    commands: int = 1,
    players: int = 3,
    flags: int = 3,
) -> str:
    """Castles on a square of `span` by `span` points, and `commands` commands.

    `ask` names the commands, which are used in turn; the last command always prints. A small
    span gives many ties.
    """
    placed = place(rng, castles, span, players, flags)
    scenario = Scenario(players, radius, placed, [])
    for turn in range(commands):
        kind = ask[(turn - commands) % len(ask)]
        scenario.commands.extend(make_commands(rng, scenario, kind))
    return write(scenario)


def place(rng: Random, castles: int, span: int, players: int, flags: int) -> list[Castle]:
    """Most castles belong to the nearest capital, so that troops have somewhere to go."""
    cells = rng.sample(range(span * span), castles)
    placed = [Castle(cell % span - span // 2, cell // span - span // 2, 0, 0) for cell in cells]
    capitals = [rng.choice(placed) for _ in range(players)]
    flagged = rng.sample(range(castles), min(flags, castles))
    for number, castle in enumerate(placed):
        stray = rng.randrange(5) == 0
        owner = rng.randint(0, players) if stray else nearest(capitals, castle, 1)[0] + 1
        placed[number] = castle._replace(owner=owner, flag=int(number in flagged))
    return placed


def nearest(castles: list[Castle], to: Castle, how_many: int) -> list[int]:
    squares = [(castle.x - to.x) ** 2 + (castle.y - to.y) ** 2 for castle in castles]
    return nsmallest(how_many, range(len(castles)), key=squares.__getitem__)


def make_commands(rng: Random, scenario: Scenario, kind: str) -> list[Command]:
    """The command of this kind; before a mission, also a campaign that may decide it."""
    castles = scenario.castles
    castle = rng.randrange(len(castles))

    def near(how_many: int) -> int:
        return rng.choice(nearest(castles, castles[castle], how_many + 1)[1:] or [castle])

    match kind:
        case "CUT":
            return [Command(kind, (castle, near(3)))]
        case "OWNER":
            return [Command(kind, (castle, rng.randint(0, scenario.players)))]
        case "PATH ANY":
            return [Command(kind, (castle, rng.randrange(len(castles))))]
        case "PATH MOVE" | "PATH ATTACK":
            return [Command(kind, (castle, near(len(castles) // 3 + 3)))]
        case "MISSION ROUNDS":
            scores = (rng.randint(8, 11) for _ in range(scenario.players))
            return [*campaign(rng, scenario), Command(kind, (rng.randint(8, 12), 9, *scores))]
        case "MISSION CONQUER" | "MISSION FLAGS":
            return [*campaign(rng, scenario), Command(kind, ())]
    return [Command(kind, ())]


def campaign(rng: Random, scenario: Scenario) -> list[Command]:
    """One owner, perhaps neutral, takes the flags or everything, perhaps but for one castle."""
    owner, everything = rng.randint(0, scenario.players), rng.randrange(2)
    taken = [number for number, castle in enumerate(scenario.castles) if everything or castle.flag]
    commands = [Command("OWNER", (number, owner)) for number in taken]
    if taken and rng.randrange(2):
        commands.append(Command("OWNER", (rng.choice(taken), rng.randint(0, scenario.players))))
    return commands


def shrink(case: Case) -> Iterator[str]:
    """Fewer commands, then fewer castles, then a smaller map."""
    scenario = read(case.input)
    for run in runs(len(scenario.commands)):
        kept = [command for index, command in enumerate(scenario.commands) if index not in run]
        yield write(scenario._replace(commands=kept))
    for run in runs(len(scenario.castles)):
        yield write(without_castles(scenario, run))
    left = min(castle.x for castle in scenario.castles)
    bottom = min(castle.y for castle in scenario.castles)
    for scale in (2, 1):
        moved = [
            castle._replace(x=(castle.x - left) // scale, y=(castle.y - bottom) // scale)
            for castle in scenario.castles
        ]
        if moved != scenario.castles:
            yield write(scenario._replace(radius=scenario.radius // scale, castles=moved))


def runs(length: int) -> Iterator[range]:
    """The halves of a sequence, then its quarters, and so on down to single items."""
    size = length // 2
    while size:
        yield from (range(start, start + size) for start in range(0, length, size))
        size //= 2


def without_castles(scenario: Scenario, gone: range) -> Scenario:
    """The others are renumbered, and commands that name one that is gone are left out."""
    kept = [number for number in range(len(scenario.castles)) if number not in gone]
    renumbered = {old: new for new, old in enumerate(kept)}
    commands = []
    for kind, numbers in scenario.commands:
        named = numbers[: CASTLES_NAMED[kind]]
        if all(number in renumbered for number in named):
            rest = numbers[len(named) :]
            commands.append(Command(kind, (*(renumbered[number] for number in named), *rest)))
    castles = [scenario.castles[number] for number in kept]
    return scenario._replace(castles=castles, commands=commands)
