# yaml-language-server: $schema=../../grader/catalogue/questions.schema.json
format: 1
questions:
  3a:
    title: Prints A on every input
    text: Given a program, is it decidable whether it prints an A on every input?
    points: 4
    rubric:
      - One point for "undecidable".
      - One point for reducing from the halting problem, not to it.
      - One point for a construction that silences the simulated program's own output.
      - One point for arguing both ways, that it prints A if and only if the program halts.
    answer: |
      Undecidable. Suppose that an algorithm D decided it. Given a program P and an input x, write
      the program Q:

          ignore the input
          simulate P on x, and throw away all that it prints
          print A

      If P halts on x, Q prints A on every input. If not, Q never prints anything. Writing Q takes
      finite time, so D(Q) would decide the halting problem, which is impossible.

      P's output must be thrown away, or a P that prints A and then loops would fool D.

  3b:
    title: Prints A on abc
    text: Given a program, is it decidable whether it prints an A on the input abc?
    points: 4
    rubric:
      - One point for "undecidable".
      - Two points for a reduction from the halting problem; that of 3a may be reused.
      - One point for arguing both ways. "Just run it" earns nothing, as it may never answer no.
    answer: |
      Undecidable, although there is only one input to try. The program Q of 3a ignores its input,
      so it prints A on abc if and only if P halts on x. An algorithm for this question would
      therefore decide the halting problem too.

      Running the program on abc confirms every yes, so the problem is semi-decidable. But while
      no A has come, there is no telling whether one will.

  3c:
    title: Prints A within 50 steps
    text: >-
      Given a program, is it decidable whether it prints an A in fewer than 50 steps on every
      input?
    points: 4
    rubric:
      - One point for "decidable".
      - One point for simulating at most 50 steps, so that each run ends.
      - Two points for why finitely many inputs are enough, though there are infinitely many.
    answer: |
      Decidable. Reading a character takes a step, so in fewer than 50 steps a program sees at most
      the first 49 characters of its input. Inputs that agree on those give the same first 49 steps.

      The alphabet is finite, so there are finitely many inputs of at most 49 characters. Simulate
      49 steps on each of them, and answer yes if every run has printed an A, else no. That is
      finitely many finite runs. Their number is huge, but decidability asks only that we finish.
