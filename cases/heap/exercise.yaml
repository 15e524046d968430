# yaml-language-server: $schema=../../grader/catalogue/exercise.schema.json
format: 1
title: Leftist heap
program: Oppgave1
points: 30
handout: handout.md
run: {args: ["{input}", "{output}"]}
compare: exact
limits: {cpu: 1s, output: 4MiB}
generator: generate.py
validator: validate.py
solutions: [java]

groups:
  examples:
    points: 2
    search: &distinct
      - {first: 1, second: 1}
      - {first: 2, second: 0}
      - {first: 0, second: 2}
      - {first: 2, second: 2}
      - {first: 3, second: 3, lowest: -9, highest: 12}
      - {first: 5, second: 5, lowest: -20, highest: 20}
      - {first: 15, second: 15, lowest: -99, highest: 120}
      - {first: 3, second: 3, lowest: -2147483648, highest: 2147483647}
      - {first: 100, second: 100, lowest: -999, highest: 999}
    cases:
      merge:
        input: "1 3 5\n2 4 6\n"
        expect: "4 3 2 6 1 5 - 1 5\n"
      one-heap:
        input: "5 3 4 1 2\n\n"
        expect: "5 3 4 1 2 - 1 2\n"
      nothing:
        input: "\n\n"
        expect: "-\n"

  file-names:
    points: 1
    run: {args: ["{input}", "{output}"], reads: heaps.in, writes: merged.out}
    cases:
      other-names:
        about: The files have other names here, so take them from the arguments.
        input: "1\n2\n"

  empty-heaps:
    points: 2
    search: *distinct
    cases:
      one-key-first:
        about: The root is all of the tree and all of the path.
        input: "7\n\n"
      one-key-second:
        about: A reader that stops at an empty line sees nothing.
        input: "\n7\n"
      first-empty:
        input: "\n4 2 6 1 3\n"

  short-child:
    points: 6
    search: *distinct
    cases:
      both-missing:
        about: Two missing children tie, so the first child goes left, and the path stops at the root.
        input: "1 2\n\n"
      missing-beats-leaf:
        about: A missing child has length -1 and a leaf 0, so the second child goes right.
        input: "1 2 3\n\n"
      tie-of-leaves:
        about: Two leaves tie, so the fourth key goes left.
        input: "1 2 3 4\n\n"
      length-not-size:
        about: The left subtree is larger and taller, but its null path is no longer.
        input: "1 5 6 4 3 2\n\n"
      length-grows:
        about: The left child has just got its second child, so the right one is now short.
        input: "1 2 3 4 5 6\n\n"
      length-shrinks:
        about: Key 3 lowers the null path length of 2, which later decides a tie.
        input: "2 4 5 6 7 8 9 3 1 10 11 12\n\n"
      tie-higher-up:
        about: Two full subtrees tie at length 1.
        input: "1 2 3 4 5 6 7 8\n\n"
      path-ignores-keys:
        about: On a tie the path goes left, although the right key is lower.
        input: "1 3 2\n\n"
      path-turns:
        about: The short path goes both left and right.
        input: "1 2 3 4 5 6 7 8 9 10\n\n"

  merging:
    points: 5
    search: *distinct
    cases:
      first-root-lower:
        input: "1\n2\n"
      second-root-lower:
        input: "2\n1\n"
      whole-subtree:
        about: The second heap moves in one piece; inserting its keys one by one gives another tree.
        input: "1\n2 3 4\n"
      alternating-roots:
        about: The two short paths are spliced key by key.
        input: "1 3 5 7 9 11 13\n2 4 6 8 10 12 14\n"
      along-the-right:
        about: Both short paths start to the right.
        input: "1 4 6 8 10\n2 3 5 7 9\n"
      into-the-middle:
        about: The second root goes between the first root and its short child.
        input: "1 3 4 5 6 7 8\n2 9\n"

  keys:
    points: 4
    search: *distinct
    cases:
      negative:
        about: A minus sign belongs to its key, also next to the hyphen.
        input: "-3 -10 -2\n-7 -1\n"
      zero-and-minus-one:
        about: Neither 0 nor -1 may stand for a missing node or for the end of a line.
        input: "2 0 3 4\n-1 1 -2\n"
      zero-at-the-root:
        input: "3 0 2\n1\n"
      numbers-not-text:
        about: As text, 10 and 100 would come before 9.
        input: "10 9 100\n20 3 1000\n"
      extremes:
        about: Comparing by subtraction overflows, and neighbours this large are equal as floats.
        input: "2147483647 -2147483648 2147483646\n1 -2147483647 2147483645\n"

  sorted:
    points: 4
    search: *distinct
    cases:
      ascending:
        generate: {first: 31, second: 16, order: ascending, highest: 99}
      descending:
        generate: {first: 12, second: 9, order: descending, highest: 99}
      zigzag:
        generate: {first: 20, second: 20, order: zigzag, highest: 99}
      deep:
        about: One path of 750 nodes, which plain recursion still manages.
        generate: {first: 750, second: 0, order: descending, highest: 999}
      long-lines:
        about: Lines that outgrow a fixed buffer, and null paths of ten steps.
        generate: {first: 2047, second: 1500, order: ascending, lowest: -99999, highest: 99999}

  random:
    points: 6
    hidden: true
    search: *distinct
    cases:
      small:
        generate: {first: 7, second: 6, lowest: -30, highest: 30}
        count: 3
      medium:
        generate: {first: 60, second: 45, lowest: -999, highest: 999}
        count: 3
      few-and-many:
        generate: {first: 3, second: 300, lowest: -999, highest: 999}
      many-and-few:
        generate: {first: 300, second: 1, lowest: -999, highest: 999}
      only-second:
        generate: {first: 0, second: 40, lowest: -999, highest: -1}
      wide-keys:
        generate: {first: 1200, second: 1300, lowest: -2147483648, highest: 2147483647}

  equal-keys:
    points: 2
    bonus: true
    validate: {equal_keys: true}
    search: &equal
      - {first: 2, second: 1, highest: 2, equal_keys: true}
      - {first: 3, second: 3, highest: 3, equal_keys: true}
      - {first: 6, second: 6, highest: 4, equal_keys: true}
      - {first: 30, second: 30, highest: 9, equal_keys: true}
    cases:
      example:
        input: "2 2 7\n2 -1 2\n"
        expect: "2 2 2 7 -1 2 - -1 2\n"
      kept-twice:
        about: A heap is not a set.
        input: "4 4\n\n"
      insert:
        about: The old root stays above a new node with its key.
        input: "1 2 1\n\n"
      roots:
        about: The second heap's root wins a tie.
        input: "1 2\n1 3\n"
      below-the-root:
        about: Further down, the other heap wins a tie with the short child.
        input: "1 2 5 3\n2 4\n"
      on-the-right:
        about: The same holds when the short child is the right one.
        input: "1 1 3 2 3 3 3\n\n"
      all-equal:
        about: Only the length of the short path shows the shape.
        input: "5 5 5 5 5 5 5\n5 5 5 5 5 5 5 5\n"

  equal-keys-random:
    points: 1
    bonus: true
    hidden: true
    validate: {equal_keys: true}
    search: *equal
    cases:
      small:
        generate: {first: 12, second: 12, highest: 5, equal_keys: true}
        count: 2
      medium:
        generate: {first: 200, second: 150, lowest: -10, highest: 10, equal_keys: true}
        count: 2

  large:
    points: 2
    bonus: true
    hidden: true
    limits: {cpu: 3s}
    validate: {large: true}
    search:
      - {first: 1200, second: 0, order: descending, highest: 1200}
    cases:
      descending:
        about: One path of 100,000 nodes, too deep for plain recursion.
        generate: {first: 100000, second: 0, order: descending, highest: 100000}
      shuffled:
        about: Too slow if null path lengths are computed anew instead of stored.
        generate: {first: 50000, second: 50000, lowest: -99999, highest: 99999}
