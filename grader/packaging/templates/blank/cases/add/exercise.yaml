# yaml-language-server: $schema=../../grader/catalogue/exercise.schema.json
format: 1
title: Adding up
program: add  # add.py, add.c, add.cpp or a Java class add. Leave it out to allow any name.
handout: handout.md
compare: exact  # Or tokens, lines-in-any-order, {numbers: {tolerance: 1e-6}}, {checker: check.py}.
limits: {cpu: 1s}
generator: generate.py

groups:
  examples:
    points: 4
    cases:
      handout:
        input: |
          1 2 3
        expect: |  # Optional. Without it, the reference's output is expected.
          6
      negative:
        input: |
          5 -7
  random:
    points: 6
    hidden: true
    cases:
      short: {generate: {numbers: 3}, count: 3}
      long: {generate: {numbers: 1000}, count: 3}
