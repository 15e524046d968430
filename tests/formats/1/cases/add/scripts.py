def generate(rng, numbers):
    return " ".join(str(rng.randint(-99, 99)) for _ in range(numbers)) + "\n"


def validate(case):
    assert [int(word) for word in case.input.split()], "there are no numbers"
