# yaml-language-server: $schema=../../grader/catalogue/questions.schema.json
format: 1
questions:
  1a:
    title: Five insertions
    text: >-
      Insert 5, 3, 4, 1 and 2 into an empty, ordinary leftist heap, which swaps children. Draw the
      tree after each insertion.
    points: 6
    rubric:
      - 1 point for each of the five trees. Judge each from the student's own tree before it.
      - 1 point for swapping only when the right child has the greater null path length, which
        happens when 3 and 1 are inserted.
    answer_file: answers/1a.md

  1b:
    title: An order that gives a full tree
    text: >-
      Is there an order of insertion that makes an ordinary leftist heap a full tree whenever it has
      2^n - 1 keys? Explain.
    points: 4
    rubric:
      - 2 points for yes, in ascending order.
      - 1 point for seeing that each new key goes to the end of the right path.
      - 1 point for why the swaps fill a level before the next is begun. An example alone earns half.
    answer: |
      Yes: ascending order. Each new key is the greatest, so it moves no other and becomes a leaf at
      the end of the right path.

      Claim: 2^h such insertions turn a full tree of h levels into a full tree of h + 1 levels, and
      the root's null path length rises only with the last of them. That is so for the empty tree.
      For h > 0, both subtrees are full, with h - 1 levels and equal null path lengths. New keys go
      right, and by the claim for h - 1 there is no swap at the root until 2^(h-1) of them have
      added a whole level there. That subtree's null path is now the longer, so it is swapped to the
      left, and the next 2^(h-1) keys add a level to the other. Only then does the root's own null
      path grow.

      So the tree is full at 1, 3, 7, 15, ... keys.

  1c:
    title: An order that gives one long path
    text: >-
      Is there an order of insertion that makes an ordinary leftist heap one long left path? Why is
      that shape good for this kind of heap?
    points: 4
    rubric:
      - 1 point for yes, in descending order.
      - 1 point for why. Each new key becomes the root, and the old heap is swapped to its left.
      - 2 points for why it is good. Merging follows only right paths, and this one has one node.
    answer: |
      Yes: descending order. Each new key is the lowest, so it becomes the root. The old heap is
      merged in as its right child and at once swapped to the left, since the missing left child has
      null path length -1.

      A merge takes time in proportion to the two right paths, and never looks down the left. Here
      the right path is the root alone, the shortest it can be. The next insertion takes constant
      time, whatever its key. So does delete-min, which merges the left subtree with nothing and
      leaves a path again. The heap is in effect a sorted list. Depth, which ruins a search tree,
      costs nothing.

  delete-min:
    title: Delete-min is there
    text: No case calls delete-min. Does the source have one, and is it right?
    points: 4
    rubric:
      - 2 points for merging the root's two subtrees into the new heap, without swapping children.
      - 1 point for giving the caller the lowest key, here or through a find-min.
      - 1 point for an empty heap being refused or ruled out.
    answer: |
      The lowest key is at the root, and its two subtrees are heaps already:

          lowest = root.key
          root = merge(root.left, root.right)
          return lowest

      Merge mends the null path lengths, so nothing else is needed, and the time is O(log n). An
      empty heap has no lowest key, and should give an error that says so.
