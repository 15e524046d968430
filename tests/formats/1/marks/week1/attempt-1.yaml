# How this attempt ended, as `grader close` recorded it. Commit it with the marks.
# Deleting it opens the attempt again.
format: 1
next_deadline: "2026-10-16 23:59:00+02:00"
students:
  absent:
    name: Student Seven
    attempt: 1
    status: missing
    hand_in: none
    parts: {add/examples: 0, add/random: 0, add/lenient: 0}
  crash:
    name: Student Five
    attempt: 1
    status: missing
    hand_in: none
    parts: {add/examples: 0, add/random: 0, add/lenient: 0}
  mended:
    name: Student Two
    attempt: 1
    status: failed
    points: 7
    hand_in: 3b5425a879
    approved: [why]
    parts: {cost: 1, why: 4, add/examples: 0, add/random: 0, add/lenient: 2}
    notes: ["add/examples is required: 0 of 4 points, and it takes 4.", "The total, bonus aside, is 5 of 20 points, and it takes 12.", "why: Well argued."]
  right:
    name: Student One
    attempt: 1
    status: passed
    points: 21
    hand_in: 40b565f7ee
    approved: [add, add/examples, cost, why]
    parts: {cost: 2, why: 3, add/examples: 4, add/random: 10, add/lenient: 2}
    notes: ["why: No word on the input. (-1)"]
  space:
    name: Student Four
    attempt: 1
    status: missing
    hand_in: none
    parts: {add/examples: 0, add/random: 0, add/lenient: 0}
  twice:
    name: Student Six
    attempt: 1
    status: missing
    hand_in: none
    parts: {add/examples: 0, add/random: 0, add/lenient: 0}
  unsigned:
    name: Student Three
    attempt: 1
    status: failed
    points: 3
    hand_in: 3b5425a879
    parts: {cost: 1, why: 0, add/examples: 0, add/random: 0, add/lenient: 2}
    notes: ["add/examples is required: 0 of 4 points, and it takes 4.", "why is required: 0 of 4 points, and it takes 2.", "The total, bonus aside, is 1 of 20 points, and it takes 12."]
