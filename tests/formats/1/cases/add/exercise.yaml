format: 1
title: Add
program: add
points: 14
limits: {cpu: 1s, wall: 5s, memory: 128MiB, output: 1MiB, disk: 8MiB, processes: 8}
generator: scripts.py
validator: scripts.py
groups:
  examples:
    points: 4
    scoring: all-or-nothing
    cases:
      two: {about: The first example., input: "1 2\n", expect: "3\n"}
      negative: {input_file: negative.in}
  random:
    points: 10
    hidden: true
    search: [{numbers: 1}, {numbers: 3}]
    cases:
      large: {generate: {numbers: 4}, count: 3}
  lenient:
    points: 2
    bonus: true
    compare: {numbers: {tolerance: 1e-6}}
    cases:
      zero: {input: "0\n"}
