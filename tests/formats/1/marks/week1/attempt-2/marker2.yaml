format: 1
comments:
  spaces: {about: add, points: 1, text: A space too many.}
marks:
  space:
    add: [spaces]
    why: {points: 3.5, note: Nearly.}
    cost:
  twice: {why: 4, cost: 2}
extensions:
  space: 2026-10-20 12:00
handed_in:
  space: 2026-10-19 09:00
  twice: 2026-10-17 09:12
