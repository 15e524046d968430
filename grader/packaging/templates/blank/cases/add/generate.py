from random import Random


def generate(rng: Random, numbers: int) -> str:
    return " ".join(str(rng.randint(-1000, 1000)) for _ in range(numbers)) + "\n"
