# yaml-language-server: $schema=../../grader/catalogue/questions.schema.json
format: 1
questions:
  list-cost:
    title: The cost of scanning a list
    text: >-
      What does Dijkstra's algorithm cost in the worst case, for n castles and m edges, when it
      scans a list for the nearest castle?
    points: 4
    rubric:
      - One point for n rounds, and one for a scan of O(n) in each.
      - One point for counting the edges, O(m) in all.
      - One point for O(n²), since m is below n².
    answer: |
      O(n²). Each round settles one castle, so there are at most n rounds. A round scans all the
      castles that are left: n + (n - 1) + ... + 1 = n(n + 1)/2 steps in all, however few edges
      there are. With a list of neighbours for each castle, an edge is tried once from each end,
      which adds O(m). As m ≤ n(n - 1)/2, the sum O(n² + m) is O(n²).

      A program that goes through one list of all edges in every round costs O(n² + nm).

  better-structure:
    title: A better data structure
    text: Which data structure does better than the list, and what does the search cost then?
    points: 5
    rubric:
      - One point for a priority queue, such as a binary heap.
      - Two points for O(log n) both to remove the nearest castle and to lower a distance.
      - Two points for the total, O((n + m) log n). O(n) earns neither.
    answer: |
      A binary heap, ordered by (distance, number). Looking at the nearest castle is O(1), but
      removing it is O(log n), and so is lowering a distance or inserting the castle again. There
      are at most n castles to settle and m improvements, so the search costs O((n + m) log n).

      No structure gives O(n), since every edge must be looked at. A sorted list only moves the
      work: each removal is O(1), but each insertion O(n).

      The heap wins on sparse maps like the game's. When m is near n², its bound is O(n² log n),
      which is worse than the list's. A Fibonacci heap gives O(m + n log n).

  invariant:
    title: The loop invariant
    text: State the invariant of the main loop, and show that the algorithm is correct.
    points: 6
    rubric:
      - Two points for the settled castles, whose distances are final.
      - One point for the others, whose distances are the best by way of settled castles.
      - Two points for why a round keeps it, which must use that no weight is negative.
      - One point for the start and the end.
    answer: |
      After h rounds, h castles are settled, and:

      1. For a settled castle v, d(v) is the true distance from s.
      2. For any other v, d(v) is the length of a shortest way from s on which every castle before
         v is settled, or infinite if there is no such way.

      Start: nothing is settled, d(s) = 0 and the rest are infinite, so both hold.

      A round settles the unsettled u with the least d(u). Any way from s to u has a first unsettled
      castle w. By 2, it has cost at least d(w) ≥ d(u) by then, and no weight is negative, so it is
      no shorter than d(u). So 1 holds for u. A way that 2 now newly allows is shortest if it ends
      in an edge from u, because the castles settled earlier have shortest ways without u. Those
      are the edges that the round tries, so 2 holds again.

      End: after at most n rounds no unsettled castle has a finite d. By 2, no edge leads from a
      settled castle to them, so they cannot be reached. By 1, the rest have their true distances.

  all-pairs:
    title: Shortest ways between all pairs
    text: How do you find the shortest ways between all pairs of castles, and at what cost?
    points: 5
    rubric:
      - Two points for a right method, Dijkstra from every castle or Floyd-Warshall.
      - Two points for its cost.
      - One point for how the ways are recovered, or for when the other method is better.
    answer: |
      Run Dijkstra's algorithm from every castle and keep the n tables of distances and
      predecessors. With a heap that is O(n(n + m) log n) time, with a list O(n³), and O(n²) space.
      A way is read backwards from the predecessors of its start.

      Floyd-Warshall starts from the table of weights, with 0 on the diagonal. For each castle k, in
      the outermost loop, it sets d(i, j) = min(d(i, j), d(i, k) + d(k, j)) for all i and j. After
      round k, the table holds the shortest ways that pass only through castles 0 to k. That is
      Θ(n³) on any map, so it suits dense maps, and repeated Dijkstra sparse ones.

  opponent:
    title: A computer opponent
    text: Design a computer opponent.
    points: 6
    rubric:
      - Many designs are right. Three points for rules that are exact enough to program.
      - Two points for using the map, the owners and the mission, with legal moves only.
      - One point for its cost, or for a weakness.
    answer: |
      One design is a greedy opponent that repeats these steps in its turn:

      1. Find its border: its own castles that have a neighbour it does not own.
      2. Give each such neighbour t a value: 1, plus 3 for a flag in the flag mission, plus 1 for
         each of its own castles that would no longer be on the border once it had t.
      3. From its strongest castle, run one search that leaves only its own castles. This gives
         the MOVE distance to each neutral t and the ATTACK distance to each enemy t.
      4. Take the reachable t with the highest value per distance, the lowest number on a tie,
         among those with fewer troops than it can send. If there is none, move the troops of inner
         castles to the border and end the turn.

      One decision costs O((n + m) log n). It never looks at the reply, so a player can lure it
      away with a weak flag. Searching a few turns ahead with minimax would mend that, at a price.

  jokers:
    title: Jokers
    text: Design two jokers, advantages that a player may use once in a game.
    points: 4
    rubric:
      - For each joker, one point for an exact rule on when it may be used and what it does.
      - For each joker, one point for how it is built and why it does not spoil the game.
    answer: |
      Many answers are right. Two examples, each used at the start of the player's own turn:

      Sabotage removes one edge at one of the player's castles. It is CUT, undone and refused if
      CONNECTED then says NO, since a split map could leave a mission that nobody can win. The test
      costs O(n + m). It buys time, but takes no castle.

      Bribery makes one enemy castle next to the player's own neutral. It is OWNER c 0, refused for
      a castle with a flag and for an enemy's last one, so it never decides a game by itself. No
      way leads through a neutral castle, so it can cut an enemy's land in two.
