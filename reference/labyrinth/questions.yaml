# yaml-language-server: $schema=../../grader/catalogue/questions.schema.json
format: 1
questions:
  design:
    title: Class design
    text: >-
      Does the source follow the handout's design? For Java, the class-design cases have checked the
      declarations; read for what they cannot see. In another language, a like division into types
      earns the same points.
    points: 10
    rubric:
      - 3 points for the hierarchy. Rute is abstract, HvitRute and SortRute extend it, and Aapning
        extends HvitRute.
      - 3 points for using it. Walls and openings differ by overriding, not by instanceof or by
        comparing characters.
      - 2 points for a Labyrint that only lesFraFil can make, that is complete when it is returned,
        and that leaves a missing file to the caller.
      - 2 points for cells that know their place, maze and neighbours, and a toString built on
        tilTegn.
    answer: |
      Labyrint owns a Rute[][]. Its one constructor is private, so every maze has come through
      lesFraFil and has all its cells linked. lesFraFil declares FileNotFoundException: only the
      caller knows whether to stop or to ask for another file.

      The class of a cell is chosen once, while reading, and decides what gaa does there. An
      ordinary white cell asks its neighbours, a SortRute does nothing, and an Aapning records the
      way. Since every cell on the edge is one of the last two, the search needs no bounds check.

      reference/labyrinth/java is written this way.

  recursion:
    title: Use of recursion
    text: Is the search a clear recursion, and does each query start from a clean state?
    points: 10
    rubric:
      - 4 points for a search that calls itself on the neighbours, not a loop over a stack or queue.
      - 2 points for the base cases. It stops at a wall and at an opening, also when it starts there.
      - 2 points for never turning back, by passing on where it came from or by marking the path.
      - 2 points for a path that loses its dead ends, and results that are reset for each query.
    answer: |
      To walk from a cell: add it to the path. If it is an opening, record the path. Otherwise walk
      from each white neighbour that is not on the path. Then take the cell off the path again.

      Without cycles it is enough to skip the neighbour that the call came from, and a path that is
      passed on as an immutable string needs no undoing. With cycles, the cells on the path must be
      marked, or the search goes round for ever, and unmarked on the way back, or it loses the other
      ways through them.

      It ends because each call makes the path longer and no path has a cell twice. Without cycles
      it enters each cell at most once. With cycles there can be exponentially many ways.
