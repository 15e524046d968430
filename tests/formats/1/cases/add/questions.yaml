format: 1
questions:
  cost: {title: Cost, text: How long does it take?, points: 2, answer: Linear time.}
