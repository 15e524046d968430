import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;

/** A leftist heap that never swaps children. */
class Heap {
    private static class Node {
        final int key;
        Node left;
        Node right;
        int npl;

        Node(int key) {
            this.key = key;
        }

        boolean leftIsShort() {
            return npl(left) <= npl(right);
        }
    }

    private Node root;

    void insert(int key) {
        root = merge(new Node(key), root);
    }

    int deleteMin() {
        if (root == null) {
            throw new NoSuchElementException("the heap is empty");
        }
        int lowest = root.key;
        root = merge(root.left, root.right);
        return lowest;
    }

    /** Merges the other heap into this one, and leaves it empty. */
    void absorb(Heap other) {
        root = merge(root, other.root);
        other.root = null;
    }

    /** A loop, since only the short path is sure to be short. */
    List<Integer> infix() {
        List<Integer> keys = new ArrayList<>();
        Deque<Node> waiting = new ArrayDeque<>();
        Node node = root;
        while (node != null || !waiting.isEmpty()) {
            if (node != null) {
                waiting.push(node);
                node = node.left;
            } else {
                node = waiting.pop();
                keys.add(node.key);
                node = node.right;
            }
        }
        return keys;
    }

    List<Integer> shortPath() {
        List<Integer> keys = new ArrayList<>();
        for (Node node = root; node != null; node = node.leftIsShort() ? node.left : node.right) {
            keys.add(node.key);
        }
        return keys;
    }

    private static int npl(Node node) {
        return node == null ? -1 : node.npl;
    }

    private static Node merge(Node a, Node b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        Node top = a.key < b.key ? a : b;
        Node other = top == a ? b : a;
        if (top.leftIsShort()) {
            top.left = merge(top.left, other);
        } else {
            top.right = merge(top.right, other);
        }
        top.npl = 1 + Math.min(npl(top.left), npl(top.right));
        return top;
    }
}
