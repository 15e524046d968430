# yaml-language-server: $schema=../grader/catalogue/course.schema.json
format: 1
title: Algorithms and data structures
# Anyone who has the salt and the generators can make the hidden cases. Choose your own.
salt: change-me-before-the-term-starts
time_zone: Europe/Oslo

assignments:
  labyrinth:
    title: Ways out of a labyrinth
    exercises: [labyrinth]
    questions_files: [../reference/labyrinth/questions.yaml]
    points: 100
    attempts: 2
    pass:
      required: [labyrinth]
      threshold: 90%

  oblig2:
    title: Leftist heap and sliding puzzle
    exercises: [heap, puzzle]
    questions_files: [../reference/heap/questions.yaml, ../reference/puzzle/questions.yaml]
    points: 100
    attempts: 2
    pass:
      required: [heap, puzzle]
      threshold: 85%
    hand_in:
      archive: oblig2_{student}
      sources_in_one_folder: true
      document: [pdf, txt, md]

  castles:
    title: The castle graph
    exercises: [castles]
    questions_files: [../reference/castles/questions.yaml]
    points: 100
    attempts: 2
    pass:
      required: [castles]
      threshold: 85%
