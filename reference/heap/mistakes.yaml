# yaml-language-server: $schema=../../grader/catalogue/mistakes.schema.json
format: 1
mistakes:
  swaps-children:
    says: swaps children, as an ordinary leftist heap does
    advice: Leave each child on its side, and choose the short one by its null path length.
    caught_by: [short-child, sorted, random]
    edits:
      - replace: "    return merge(Node(key), heap)"
        with: "    return merge_swapping(Node(key), heap)"
      - replace: "describe(merge(first, second))"
        with: "describe(merge_swapping(first, second))"

  swaps-and-keeps-right:
    says: swaps children, as an ordinary leftist heap does, and prints its right path
    advice: Leave each child on its side, and choose the short one by its null path length.
    caught_by: [examples, short-child, sorted, random]
    edits:
      - replace: "    return merge(Node(key), heap)"
        with: "    return merge_swapping(Node(key), heap)"
      - replace: "describe(merge(first, second))"
        with: "describe(merge_swapping(first, second))"
      - replace: "heap.left if left_is_short(heap) else "
        with: ""

  swaps-afterwards:
    says: merges into the short child, but then swaps children to keep the short one on the right
    advice: This heap never swaps. Leave each child on its side.
    caught_by: [short-child, random]
    edits:
      - replace: "    root.npl = 1 + min("
        with: |2-
              if npl(root.left) < npl(root.right):
                  root.left, root.right = root.right, root.left
              root.npl = 1 + min(

  right-on-tie:
    says: takes the right child when the null path lengths tie
    advice: On a tie the short child is the left one, also when both are missing.
    caught_by: [examples, short-child, merging, random]
    edits:
      - replace: "npl(node.left) <= npl(node.right)"
        with: "npl(node.left) < npl(node.right)"

  merges-right-on-tie:
    says: merges into the right child when the null path lengths tie
    advice: On a tie the short child is the left one, in merge as in the path that you print.
    caught_by: [examples, short-child, merging, random]
    edits:
      - replace: "if left_is_short(root):"
        with: "if npl(root.left) < npl(root.right):"

  path-right-on-tie:
    says: builds the right tree, but follows the right child on a tie when it prints the short path
    advice: The path follows the same short child as merge does, the left one on a tie.
    caught_by: [short-child, random]
    edits:
      - replace: "heap.left if left_is_short(heap) else"
        with: "heap.left if npl(heap.left) < npl(heap.right) else"

  length-not-updated:
    says: never updates a node's null path length
    advice: After merging into a child, set the length to one more than the lower of the children's.
    caught_by: [short-child, sorted, random]
    edits:
      - replace: "    root.npl = 1 + min(npl(root.left), npl(root.right))\n"
        with: ""

  height-for-length:
    says: takes a node's null path length from the higher of its children's
    advice: It is one more than the lower of the two, and a missing child has -1.
    caught_by: [short-child, random]
    edits:
      - replace: "1 + min(npl(root.left), npl(root.right))"
        with: "1 + max(npl(root.left), npl(root.right))"

  missing-child-is-zero:
    says: gives a missing child the same null path length as a leaf
    advice: A missing child has -1, and a leaf has 0.
    caught_by: [short-child, random]
    edits:
      - replace: "return -1 if heap is None"
        with: "return 0 if heap is None"

  prefix-order:
    says: prints the tree in prefix order
    advice: Infix order is the left subtree, then the node, then the right subtree.
    caught_by: [examples, short-child, random]
    edits:
      - replace: "            yield node\n"
        with: ""
      - replace: "            waiting.append(heap)\n"
        with: "            waiting.append(heap)\n            yield heap\n"

  merges-other-order:
    says: merges the two heaps in the other order, which shows when keys are equal
    advice: The last step is merge(first, second), in which the second heap's root wins a tie.
    caught_by: [equal-keys]
    edits:
      - replace: "merge(first, second)"
        with: "merge(second, first)"

  inserts-other-order:
    says: merges in the other order when it inserts, which shows when keys are equal
    advice: Insert is merge(new node, heap), in which the heap's root wins a tie.
    caught_by: [equal-keys]
    edits:
      - replace: "merge(Node(key), heap)"
        with: "merge(heap, Node(key))"

  first-wins-tie:
    says: lets the first argument of merge stay root when the keys are equal
    advice: In merge(a, b), a stays root only if its key is strictly lower.
    caught_by: [equal-keys, equal-keys-random]
    edits:
      - replace: "root, other = (a, b) if a.key < b.key"
        with: "root, other = (a, b) if a.key <= b.key"

  one-heap-for-both:
    says: inserts the second line's keys into the first heap, one by one
    advice: Build a heap from each line, and then merge the two.
    caught_by: [merging, random]
    edits:
      - replace: "build(map(int, first_line.split()))"
        with: "build(map(int, first_line.split() + second_line.split()))"
      - replace: "build(map(int, second_line.split()))"
        with: "None"

  prints-to-screen:
    says: prints its answer to the screen
    advice: Write it to the file that the second argument names.
    caught_by: [examples]
    diagnosed_as: wrong-channel
    edits:
      - replace: ", file=output_file"
        with: ""
