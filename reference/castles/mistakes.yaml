# yaml-language-server: $schema=../../grader/catalogue/mistakes.schema.json
format: 1
mistakes:
  spanning-tree:
    says: builds a minimum spanning tree, not the chain
    advice: Always go on from the castle that joined last, even if an earlier one is nearer.
    caught_by: [edges, random-edges]
    edits:
      - replace: "    while remaining:\n"
        with: |2
              links = {}
              while remaining:
                  for castle in remaining:
                      link = (squared_distance(points[last], points[castle]), castle, last)
                      links[castle] = min(link, links.get(castle, link))
                  _, last, parent = min(links[castle] for castle in remaining)
                  remaining.remove(last)
                  yield parent, last
              while remaining:

  chain-tie-highest:
    says: takes the highest number of equally near castles for the chain
    advice: On a tie, the lowest number joins the chain.
    caught_by: [edges, random-edges]
    edits:
      - replace: list(range(1, len(points)))
        with: list(range(len(points) - 1, 0, -1))

  strict-radius:
    says: leaves out the pairs that are exactly the radius apart
    advice: The rule is "at most", so compare with <=.
    caught_by: [edges, random-edges]
    edits:
      - replace: <= radius * radius
        with: < radius * radius

  rounds-to-nearest:
    says: rounds an edge's length to the nearest integer
    advice: A weight is the length rounded up, so 1.41 gives 2.
    caught_by: [edges, random-edges]
    edits:
      - replace: math.isqrt(squared_distance(a, b) - 1) + 1
        with: round(math.sqrt(squared_distance(a, b)))

  float-root:
    says: takes square roots in floating point, which is too coarse for far castles
    advice: Find the least integer whose square is at least dx² + dy², in 64-bit integers.
    caught_by: [edges]
    edits:
      - replace: math.isqrt(squared_distance(a, b) - 1) + 1
        with: math.ceil(math.sqrt(squared_distance(a, b)))

  one-way-edges:
    says: can follow an edge in one direction only
    advice: Store every edge with both of its castles.
    caught_by: [examples, connected, paths, troops, allpairs]
    edits:
      - replace: self.neighbours[a][b] = self.neighbours[b][a] =
        with: self.neighbours[min(a, b)][max(a, b)] =

  edges-point-onward:
    says: can follow an edge only in the direction in which it was made
    advice: Store every edge with both of its castles.
    caught_by: [examples, connected, paths, allpairs]
    edits:
      - replace: " = self.neighbours[b][a] ="
        with: " ="
      - replace: yield a, b
        with: yield min(a, b), max(a, b)
      - replace: (a, b, length)
        with: (min(a, b), max(a, b), length)
      - replace: if a < b
        with: if a < b or a not in self.neighbours[b]

  settles-highest-first:
    says: settles the highest number first among equally near castles
    advice: Order the castles by distance, and then by number with the lowest first.
    caught_by: [paths, troops, random-paths]
    edits:
      - replace: "[(0, start)]"
        with: "[(0, -start)]"
      - replace: heappop(queue)
        with: map(abs, heappop(queue))
      - replace: (so_far + length, neighbour)
        with: (so_far + length, -neighbour)

  path-tie-latest:
    says: changes a castle's predecessor also for an equally short way
    advice: Change it only for a strictly shorter way, so compare with <.
    caught_by: [paths, troops, random-paths]
    edits:
      - replace: "                if known < 0 or"
        with: |2-
                          if so_far + length == known:
                              previous[neighbour] = castle
                          if known < 0 or

  small-infinity:
    says: loses the ways that cost more than 32 bits hold
    advice: Use 64-bit integers for the distances, and an infinity above any real cost.
    caught_by: [paths, random-allpairs]
    edits:
      - replace: "                if known < 0 or"
        with: |2-
                          if so_far + length >= 2**31:
                              continue
                          if known < 0 or

  attacks-through-enemies:
    says: lets an attack pass through other players' castles
    advice: Every castle before the target must be the attacker's own.
    caught_by: [examples, troops, random-troops]
    edits:
      - replace: "            return kind == \"ANY\" or"
        with: |2-
                      if kind == "ATTACK":
                          return self.owners[castle] != NEUTRAL
                      return kind == "ANY" or

  attacks-through-anything:
    says: lets an attack pass through any castle, an enemy's or a neutral one
    advice: Every castle before the target must be the attacker's own.
    caught_by: [examples, troops, random-troops]
    edits:
      - replace: "            return kind == \"ANY\" or"
        with: |2-
                      if kind == "ATTACK":
                          return player != NEUTRAL
                      return kind == "ANY" or

  neutral-wins:
    says: lets neutral win a mission
    advice: Owner 0 is no player, so there is no WINNER 0.
    caught_by: [missions]
    edits:
      - replace: " and NEUTRAL not in holders"
        with: ""

  ends-at-the-limit:
    says: ends the game in the round that equals the limit
    advice: The scores decide only when the round is greater than the limit.
    caught_by: [missions, random-missions]
    edits:
      - replace: current_round > limit
        with: current_round >= limit
