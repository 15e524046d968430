# yaml-language-server: $schema=../../grader/catalogue/exercise.schema.json
format: 1
title: Castles
program: Castles
points: 70
handout: handout.md
limits: {cpu: 1s, output: 2MiB}
generator: generate.py
validator: validate.py
solutions: [java]

# The visible groups hold every rule; the hidden ones try the same rules on random maps.
groups:
  examples:
    points: 2
    cases:
      handout:
        about: The handout's example.
        input: |
          4 2 5
          0 0 1 1
          3 4 2 0
          6 0 1 0
          9 4 2 1
          EDGES
          PATH ANY 0 3
          PATH ATTACK 0 3
          PATH ATTACK 0 1
          CUT 1 2
          CONNECTED
          ALLPAIRS
          MISSION CONQUER
          OWNER 3 1
          MISSION FLAGS
          MISSION ROUNDS 6 5 10 10
        expect: |
          3
          0 1 5
          1 2 5
          2 3 5
          15: 0 1 2 3
          NONE
          5: 0 1
          NO
          0 5 -1 -1
          5 0 -1 -1
          -1 -1 0 5
          -1 -1 5 0
          OPEN
          WINNER 1
          DRAW

  edges:
    points: 8
    validate: {only: [EDGES]}
    cases:
      one-castle:
        about: No edges, and none from a castle to itself.
        input: |
          1 1 3
          0 0 0 0
          EDGES
      chain:
        about: The chain goes on from its last castle. It is no minimum spanning tree, nor a ring.
        input: |
          3 1 0
          0 0 1 0
          2 0 1 0
          -3 0 1 0
          EDGES
      chain-tie:
        about: Castles 1, 2 and 4 are equally near 0; the lowest number wins, wherever it stands.
        input: |
          5 1 0
          0 0 1 0
          3 4 1 0
          -5 0 1 0
          20 20 1 0
          4 3 1 0
          EDGES
      chain-later-tie:
        about: A tie further on, between 2 and 10, which sort the other way round as text.
        input: |
          11 1 0
          0 0 1 0
          1 0 1 0
          1 -3 1 0
          30 0 1 0
          31 0 1 0
          33 0 1 0
          36 0 1 0
          40 0 1 0
          45 0 1 0
          51 0 1 0
          1 3 1 0
          EDGES
          CUT 10 2
          EDGES
      chain-exact:
        about: Castle 2 is nearer than 1, though not by weight, nor along the axes.
        input: |
          3 1 0
          0 0 1 0
          -5 0 1 0
          3 3 1 0
          EDGES
      radius:
        about: 0 and 2 are exactly the radius apart, 0 and 3 a little more. Both steps make 0-1.
        input: |
          4 2 5
          0 0 1 0
          1 2 2 0
          3 4 0 0
          5 1 1 0
          EDGES
      rounding:
        about: Lengths of 1.41, 2.83, exactly 5, and 10.05.
        input: |
          5 1 0
          0 0 1 0
          1 1 1 0
          3 3 1 0
          6 7 1 0
          16 8 1 0
          EDGES
      huge-weights:
        about: Floating point takes the root of 10^16 + 1 for 10^8; the squares overflow 32 bits.
        input: |
          4 1 0
          -100000000 -100000000 1 0
          0 -99999999 1 0
          60000000 -19999999 1 0
          -100000000 100000000 1 0
          EDGES
      huge-distances:
        about: In floating point, 1 is as near to 0 as 2 is, and within the radius.
        input: |
          3 1 100000000
          0 0 1 0
          100000000 1 1 0
          -100000000 0 1 0
          EDGES
      largest-radius:
        about: Its square overflows 32 bits, and every pair is joined.
        input: |
          4 1 1000000000
          -100000000 -100000000 1 0
          100000000 100000000 1 0
          100000000 -100000000 1 0
          0 7 1 0
          EDGES
      cut:
        about: In either order, twice, where there is no edge, and down to no edges at all.
        input: |
          4 1 2
          0 0 1 0
          1 0 1 0
          2 0 1 0
          9 0 1 0
          EDGES
          CUT 0 1
          EDGES
          CUT 2 0
          EDGES
          CUT 0 1
          CUT 0 3
          CUT 2 2
          OWNER 1 0
          EDGES
          CUT 3 2
          CUT 1 2
          EDGES

  connected:
    points: 4
    validate: {only: [CONNECTED]}
    cases:
      one-castle:
        about: A castle without edges can be a connected map.
        input: |
          1 1 0
          5 5 0 0
          CONNECTED
      any-owner:
        about: Owners do not matter, and the chain runs 0 3 2 1, from high numbers to low.
        input: |
          4 2 0
          0 0 0 0
          9 0 1 0
          5 0 0 0
          2 0 2 0
          CONNECTED
          CUT 0 1
          CONNECTED
          CUT 1 2
          CONNECTED
      first-alone:
        about: A cycle survives one cut, and the second leaves castle 0 alone.
        input: |
          3 1 2
          0 0 1 0
          1 0 1 0
          2 0 1 0
          CUT 0 1
          CONNECTED
          CUT 2 0
          CONNECTED
      last-alone:
        about: Only the last castle is cut off, and n - 1 edges remain.
        input: |
          4 1 2
          0 0 1 0
          1 0 1 0
          2 0 1 0
          9 0 1 0
          CONNECTED
          CUT 3 2
          CONNECTED
      two-islands:
        about: Every castle keeps its neighbours, and there are n edges.
        input: |
          6 1 2
          0 0 1 0
          1 0 1 0
          2 0 1 0
          10 0 1 0
          11 0 1 0
          12 0 1 0
          CONNECTED
          CUT 2 3
          CONNECTED

  paths:
    points: 6
    validate: {only: [PATH ANY]}
    cases:
      both-ways:
        about: Through enemy and neutral castles, from a neutral one, backwards, and to itself.
        input: |
          4 2 0
          0 0 1 0
          3 4 2 0
          6 0 0 0
          9 4 1 0
          PATH ANY 0 3
          PATH ANY 3 0
          PATH ANY 2 1
          PATH ANY 1 2
          PATH ANY 1 1
          PATH ANY 2 2
      cut:
        about: The same question before a cut, with a detour, and with no way left.
        input: |
          3 1 6
          0 0 1 0
          3 4 1 0
          6 0 1 0
          PATH ANY 0 2
          CUT 2 0
          PATH ANY 0 2
          PATH ANY 2 0
          CUT 1 2
          PATH ANY 0 2
          PATH ANY 2 0
          PATH ANY 2 2
      shorter-later:
        about: Castle 4 is first reached from 1, and then by a shorter way with more edges.
        input: |
          5 1 9
          0 0 1 0
          1 1 1 0
          3 0 1 0
          6 0 1 0
          9 0 1 0
          CUT 0 3
          CUT 0 4
          CUT 2 4
          PATH ANY 0 4
          PATH ANY 4 0
      moves-up-the-queue:
        about: A castle whose distance is lowered must move ahead in the priority queue.
        input: |
          8 1 8
          -6 -4 1 0
          -2 5 1 0
          -2 -6 1 0
          0 -6 1 0
          -4 3 1 0
          -6 -5 1 0
          -3 1 1 0
          -4 2 1 0
          CUT 6 1
          CUT 0 5
          CUT 1 4
          CUT 6 7
          PATH ANY 3 1
      rounded-weights:
        about: The straight way through 1 is shorter in length, but not in weight.
        input: |
          4 1 6
          0 0 1 0
          3 3 1 0
          4 3 1 0
          7 7 1 0
          CUT 1 2
          PATH ANY 0 3
          OWNER 2 0
          PATH ANY 3 0
      tie-lowest-number:
        about: 1 and 2 are equally near. The lower is settled first, and stays the predecessor.
        input: |
          4 1 1
          0 0 1 0
          1 0 1 0
          0 1 1 0
          1 1 1 0
          PATH ANY 0 3
          PATH ANY 3 0
          PATH ANY 1 2
          PATH ANY 2 1
      tie-nearest-first:
        about: The nearer predecessor wins over the lower number, so the way back is another.
        input: |
          4 1 4
          0 0 1 0
          4 0 1 0
          0 3 1 0
          4 3 1 0
          PATH ANY 0 3
          PATH ANY 3 0
      tie-found-later:
        about: 3 and 4 are equally near 0. Though 4 is found first, 3 is settled first.
        input: |
          6 1 1
          0 0 1 0
          1 0 1 0
          0 1 1 0
          0 2 1 0
          2 0 1 0
          2 2 1 0
          PATH ANY 0 5
      tie-more-edges:
        about: Both ways cost 8, and the one with more edges has the nearer predecessor.
        input: |
          5 1 6
          0 0 1 0
          1 0 1 0
          2 0 1 0
          6 0 1 0
          8 0 1 0
          CUT 0 2
          CUT 1 3
          CUT 2 3
          PATH ANY 0 4
      longest:
        about: A chain that winds over the whole map, and costs more than 32 bits hold.
        input_file: serpentine-paths.in

  troops:
    points: 6
    validate: {only: [PATH MOVE, PATH ATTACK]}
    cases:
      move-targets:
        about: An own, a neutral and an enemy target, for a player other than 1.
        input: |
          4 2 2
          0 0 2 0
          2 0 2 0
          0 2 0 0
          -2 0 1 0
          PATH MOVE 0 1
          PATH MOVE 0 2
          PATH MOVE 0 3
          PATH MOVE 1 2
          PATH MOVE 3 0
      attack-targets:
        about: An own, a neutral and an enemy target, for a player other than 1.
        input: |
          4 2 2
          0 0 2 0
          2 0 2 0
          0 2 0 0
          -2 0 1 0
          PATH ATTACK 0 1
          PATH ATTACK 0 2
          PATH ATTACK 0 3
          PATH ATTACK 1 3
          PATH ATTACK 3 0
      neutral-start:
        about: Nothing leaves a neutral castle, not even for another neutral one.
        input: |
          3 1 2
          0 0 0 0
          1 0 0 0
          2 0 1 0
          PATH MOVE 0 1
          PATH MOVE 0 2
          PATH ATTACK 0 1
          PATH ATTACK 0 2
      same-castle:
        about: s = t needs no move, whoever owns it.
        input: |
          2 1 0
          0 0 1 0
          1 0 0 0
          PATH MOVE 0 0
          PATH ATTACK 0 0
          PATH MOVE 1 1
          PATH ATTACK 1 1
      move-blocked:
        about: The castle between is own, neutral or an enemy's; the target own or neutral.
        input: |
          3 2 0
          0 0 1 0
          1 0 1 0
          2 0 1 0
          PATH MOVE 0 2
          OWNER 1 0
          PATH MOVE 0 2
          OWNER 2 0
          PATH MOVE 0 2
          OWNER 1 2
          PATH MOVE 0 2
          OWNER 1 1
          PATH MOVE 0 2
          OWNER 0 2
          PATH MOVE 0 2
      attack-blocked:
        about: The castle between is own, neutral, the defender's and a third player's.
        input: |
          3 3 0
          0 0 1 0
          1 0 1 0
          2 0 2 0
          PATH ATTACK 0 2
          OWNER 1 0
          PATH ATTACK 0 2
          OWNER 1 2
          PATH ATTACK 0 2
          OWNER 1 3
          PATH ATTACK 0 2
          OWNER 0 3
          PATH ATTACK 0 2
      detour:
        about: The shortest way is barred, two longer ones tie, and cuts make them longer still.
        input: |
          5 2 5
          0 0 1 0
          3 0 2 0
          3 4 1 0
          3 -4 1 0
          6 0 0 0
          PATH MOVE 0 4
          OWNER 4 2
          PATH ATTACK 0 4
          CUT 4 2
          PATH ATTACK 0 4
          OWNER 4 1
          PATH MOVE 0 4
          CUT 0 3
          PATH MOVE 0 4
          PATH ATTACK 0 4

  allpairs:
    points: 3
    validate: {only: [ALLPAIRS]}
    cases:
      one-castle:
        about: The smallest table.
        input: |
          1 1 0
          0 0 0 0
          ALLPAIRS
      out-of-order:
        about: The chain runs 0 4 2 5 1 3, which defeats Floyd-Warshall with its loops misordered.
        input: |
          6 2 0
          0 0 1 0
          10 0 2 0
          3 0 0 0
          15 0 1 0
          1 0 2 0
          6 0 0 0
          ALLPAIRS
      cut:
        about: An edge, then a detour, then a castle alone, which is still 0 from itself.
        input: |
          3 1 6
          0 0 1 0
          3 4 1 0
          6 0 1 0
          ALLPAIRS
          CUT 2 0
          ALLPAIRS
          CUT 0 1
          ALLPAIRS
      far-apart:
        about: A way longer than 10^9, which some programs take for infinity.
        input: |
          10 1 0
          -50000000 0 1 0
          -100000000 0 1 0
          50000000 0 1 0
          -50000000 100000000 1 0
          50000000 -50000000 1 0
          -100000000 -100000000 1 0
          100000000 0 1 0
          100000000 -100000000 1 0
          100000000 100000000 1 0
          -100000000 50000000 1 0
          ALLPAIRS

  missions:
    points: 6
    validate: {only: [MISSION CONQUER, MISSION FLAGS, MISSION ROUNDS]}
    cases:
      conquer:
        about: One neutral or enemy castle anywhere keeps it open. Edges do not matter.
        input: |
          3 2 0
          0 0 2 1
          1 0 2 0
          2 0 0 0
          MISSION CONQUER
          OWNER 2 2
          MISSION CONQUER
          OWNER 1 1
          MISSION CONQUER
          OWNER 2 1
          MISSION CONQUER
          OWNER 0 0
          MISSION CONQUER
          OWNER 0 1
          CUT 0 1
          MISSION CONQUER
      neutral-never-wins:
        about: Neutral has every castle and every flag.
        input: |
          2 2 0
          0 0 0 1
          1 0 0 1
          MISSION CONQUER
          MISSION FLAGS
          MISSION ROUNDS 1 5 3 4
          MISSION ROUNDS 6 5 3 4
      flags:
        about: Only flags count, a neutral one too, and a flag stays when its castle changes hands.
        input: |
          4 2 0
          0 0 1 0
          1 0 2 1
          2 0 2 1
          3 0 0 1
          MISSION FLAGS
          OWNER 3 2
          MISSION FLAGS
          OWNER 1 1
          MISSION FLAGS
          OWNER 2 1
          MISSION FLAGS
          OWNER 3 1
          OWNER 0 2
          MISSION FLAGS
      one-flag:
        about: One flag is enough, but it conquers nothing and ends no rounds.
        input: |
          2 2 0
          0 0 2 1
          1 0 1 0
          MISSION FLAGS
          MISSION CONQUER
          MISSION ROUNDS 1 5 7 3
          MISSION ROUNDS 6 5 7 3
      no-flags:
        about: Without flags, not even a conqueror wins that mission.
        input: |
          2 2 0
          0 0 1 0
          1 0 2 0
          MISSION FLAGS
          OWNER 1 1
          MISSION FLAGS
      round-limit:
        about: Before, at and past the limit, also where the numbers sort otherwise as text.
        input: |
          2 2 0
          0 0 1 0
          1 0 2 0
          MISSION ROUNDS 4 5 1 2
          MISSION ROUNDS 5 5 1 2
          MISSION ROUNDS 5 5 2 2
          MISSION ROUNDS 6 5 1 2
          MISSION ROUNDS 10 9 2 1
          MISSION ROUNDS 9 10 2 1
          MISSION ROUNDS 0 0 2 1
          MISSION ROUNDS 1 0 2 1
      scores:
        about: Only a tie at the top is a draw. Player 3 can win without a castle.
        input: |
          2 3 0
          0 0 1 0
          1 0 2 0
          MISSION ROUNDS 6 5 4 4 7
          MISSION ROUNDS 6 5 7 4 4
          MISSION ROUNDS 6 5 7 4 7
          MISSION ROUNDS 6 5 4 7 7
          MISSION ROUNDS 6 5 7 7 7
          MISSION ROUNDS 6 5 9 10 2
          MISSION ROUNDS 6 5 0 0 0
          MISSION ROUNDS 6 5 -3 0 -1
          MISSION ROUNDS 6 5 -5 -2 -9
          MISSION ROUNDS 6 5 999999999 1000000000 -1000000000
      conqueror-first:
        about: A conqueror wins before, at and past the limit, against a higher or an equal score.
        input: |
          2 2 0
          0 0 2 0
          1 0 2 0
          MISSION ROUNDS 1 5 9 0
          MISSION ROUNDS 5 5 9 0
          MISSION ROUNDS 6 5 9 0
          MISSION ROUNDS 6 5 9 9
      one-player:
        about: A single score is the top one, also when it is 0.
        input: |
          1 1 0
          0 0 0 1
          MISSION ROUNDS 6 5 0
          MISSION ROUNDS 5 5 0
          OWNER 0 1
          MISSION CONQUER
          MISSION FLAGS
      many-players:
        about: Player numbers with two digits.
        input: |
          2 20 0
          0 0 12 1
          1 0 1 0
          MISSION FLAGS
          MISSION ROUNDS 6 5 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2
          OWNER 0 20
          OWNER 1 20
          MISSION CONQUER

  random-edges:
    points: 6
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [EDGES]}
    search:
      - {castles: 3, span: 4, radius: 2, ask: [EDGES]}
      - {castles: 5, span: 6, radius: 3, ask: [CUT, EDGES], commands: 2}
      - {castles: 14, span: 9, radius: 2, ask: [CUT, EDGES], commands: 4}
      - {castles: 4, span: 200000000, radius: 90000000, ask: [EDGES]}
    cases:
      ties: {generate: {castles: 60, span: 11, radius: 0, ask: [EDGES]}}
      cuts: {generate: {castles: 40, span: 20, radius: 5, ask: [CUT, CUT, EDGES], commands: 12}}
      wide: {generate: {castles: 200, span: 200000000, radius: 15000000, ask: [EDGES]}}
      dense: {generate: {castles: 200, span: 100, radius: 60, ask: [EDGES]}}

  random-connected:
    points: 4
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [CONNECTED]}
    search:
      - {castles: 3, span: 3, radius: 2, ask: [CUT, CONNECTED], commands: 4}
      - {castles: 7, span: 5, radius: 2, ask: [CUT, CONNECTED], commands: 16}
    cases:
      small: {generate: {castles: 12, span: 9, radius: 4, ask: [CUT, CONNECTED], commands: 60}}
      medium: {generate: {castles: 40, span: 30, radius: 5, ask: [CUT, CONNECTED], commands: 80}}
      large:
        generate: {castles: 200, span: 100, radius: 6, ask: [CUT, CUT, CONNECTED], commands: 61}

  random-paths:
    points: 6
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [PATH ANY]}
    search:
      - {castles: 3, span: 4, radius: 2, ask: [PATH ANY], commands: 2}
      - {castles: 6, span: 4, radius: 2, ask: [CUT, PATH ANY, PATH ANY], commands: 6}
      - {castles: 20, span: 6, radius: 2, ask: [PATH ANY], commands: 20}
    cases:
      grid: {generate: {castles: 49, span: 7, radius: 1, ask: [PATH ANY], commands: 60}}
      cuts:
        generate: {castles: 30, span: 12, radius: 3, ask: [CUT, PATH ANY, PATH ANY], commands: 120}
      ties: {generate: {castles: 200, span: 25, radius: 3, ask: [PATH ANY], commands: 25}}
      long: {generate: {castles: 200, span: 10000000, radius: 0, ask: [PATH ANY], commands: 10}}

  random-troops:
    points: 6
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [PATH MOVE, PATH ATTACK]}
    search:
      - {castles: 3, span: 3, radius: 1, players: 2, ask: [PATH MOVE, PATH ATTACK], commands: 2}
      - {castles: 6, span: 4, radius: 2, ask: [OWNER, PATH MOVE, PATH ATTACK], commands: 9}
      - {castles: 20, span: 6, radius: 2, ask: [CUT, PATH MOVE, PATH ATTACK], commands: 30}
    cases:
      move:
        generate: {castles: 40, span: 8, radius: 2, players: 2, ask: [PATH MOVE], commands: 60}
      attack:
        generate:
          {castles: 40, span: 8, radius: 2, ask: [OWNER, PATH ATTACK, PATH ATTACK], commands: 90}
      large:
        generate:
          {castles: 200, span: 25, radius: 3, ask: [CUT, PATH MOVE, PATH ATTACK], commands: 60}

  random-missions:
    points: 4
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [MISSION CONQUER, MISSION FLAGS, MISSION ROUNDS]}
    search:
      - {castles: 1, span: 2, radius: 0, flags: 0, ask: [MISSION FLAGS, MISSION CONQUER], commands: 2}
      - {castles: 2, span: 2, radius: 0, players: 2, flags: 1, ask: [MISSION ROUNDS]}
      - {castles: 3, span: 3, radius: 0, flags: 2, ask: [MISSION FLAGS, MISSION ROUNDS], commands: 8}
    cases:
      conquer: {generate: {castles: 200, span: 50, radius: 3, ask: [MISSION CONQUER], commands: 16}}
      flags: {generate: {castles: 12, span: 9, radius: 2, ask: [MISSION FLAGS], commands: 40}}
      rounds: {generate: {castles: 8, span: 9, radius: 2, ask: [MISSION ROUNDS], commands: 60}}

  random-games:
    points: 4
    hidden: true
    search:
      - {castles: 3, span: 4, radius: 2, ask: [PATH ANY, CUT, OWNER, PATH ATTACK], commands: 8}
      - {castles: 6, span: 5, radius: 2, ask: [ALLPAIRS, CONNECTED, CUT, EDGES], commands: 8}
      - {castles: 16, span: 8, radius: 2, ask: [PATH MOVE, OWNER, CUT, PATH ANY], commands: 24}
    cases:
      everything:
        about: What one command works out or leaves behind must not mislead another.
        count: 2
        generate:
          castles: 16
          span: 8
          radius: 2
          commands: 96
          ask:
            - PATH ANY
            - PATH MOVE
            - ALLPAIRS
            - CUT
            - PATH ANY
            - OWNER
            - PATH ATTACK
            - CONNECTED
            - EDGES
            - MISSION FLAGS
            - MISSION ROUNDS
            - MISSION CONQUER

  random-allpairs:
    points: 5
    hidden: true
    limits: {cpu: 2s}
    validate: {only: [ALLPAIRS]}
    search:
      - {castles: 3, span: 4, radius: 2, ask: [ALLPAIRS]}
      - {castles: 6, span: 6, radius: 2, ask: [CUT, ALLPAIRS], commands: 4}
    cases:
      cuts: {generate: {castles: 20, span: 15, radius: 3, ask: [CUT, CUT, ALLPAIRS], commands: 15}}
      dense: {generate: {castles: 60, span: 40, radius: 15, ask: [ALLPAIRS]}}
      large: {generate: {castles: 200, span: 1000, radius: 70, ask: [ALLPAIRS]}}
      longest:
        about: Distances beyond 32 bits.
        input_file: serpentine-allpairs.in

  thousand:
    points: 10
    bonus: true
    # Over five times what the reference needs, and under half of what scanning a list does.
    limits: {cpu: 1.5s}
    validate: {castles: 1000, only: [PATH ANY]}
    search: [{castles: 250, span: 500, radius: 20, ask: [PATH ANY], commands: 3}]
    cases:
      across:
        about: Too many searches for a Dijkstra that scans a list.
        generate: {castles: 1000, span: 1000, radius: 15, ask: [PATH ANY], commands: 400}
