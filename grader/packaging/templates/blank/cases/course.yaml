# yaml-language-server: $schema=../grader/catalogue/course.schema.json
format: 1
title: My course
salt: "@SALT@"  # Seeds the generated cases. Keep it from the students.
time_zone: UTC

assignments:
  week1:
    title: Adding up
    exercises: [add]  # Each is a folder in cases/ and one in reference/.
