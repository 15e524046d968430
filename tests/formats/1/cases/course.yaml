format: 1
title: Sums
salt: pepper
time_zone: Europe/Oslo
assignments:
  week1:
    title: Adding up
    exercises: [add]
    points: 20
    deadline: 2026-10-02 23:59
    late: {grace_minutes: 10, penalty_per_day: 10%, last_day: 3}
    attempts: 2
    pass:
      required: {add/examples: 100%, why: 50%}
      threshold: 60%
      borderline: 5%
    forgive: {trailing-space: 50%}
    hand_in: {sources_in_one_folder: true, document: [txt]}
    questions_files: [add/questions.yaml]
    questions:
      why: {title: Why it ends, points: 4, rubric: [The input is finite.], answer: It is finite.}
