import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** Solves the sliding puzzle in the fewest moves: A* with the Manhattan distance. */
public class Oppgave2 {
    /** Where the blank goes. */
    enum Move {
        V(0, -1), H(0, 1), O(-1, 0), N(1, 0);

        final int down;
        final int right;

        Move(int down, int right) {
            this.down = down;
            this.right = right;
        }
    }

    /** The tiles row by row, with 0 for the blank. */
    record Board(int size, byte[] tiles) {
        int blank() {
            int cell = 0;
            while (tiles[cell] != 0) {
                cell++;
            }
            return cell;
        }

        /** The board after the move, or null if the blank would leave it. */
        Board after(Move move) {
            int blank = blank();
            int row = blank / size + move.down;
            int column = blank % size + move.right;
            if (row < 0 || row >= size || column < 0 || column >= size) {
                return null;
            }
            byte[] moved = tiles.clone();
            moved[blank] = moved[row * size + column];
            moved[row * size + column] = 0;
            return new Board(size, moved);
        }

        int manhattanDistance() {
            int sum = 0;
            for (int cell = 0; cell < tiles.length; cell++) {
                if (tiles[cell] != 0) {
                    int home = tiles[cell] - 1;
                    sum += Math.abs(cell / size - home / size);
                    sum += Math.abs(cell % size - home % size);
                }
            }
            return sum;
        }

        /** A move up or down takes a tile past size - 1 others; a sideways move, past none. */
        boolean isSolvable() {
            int inversions = 0;
            for (int first = 0; first < tiles.length; first++) {
                for (int second = first + 1; second < tiles.length; second++) {
                    if (tiles[second] != 0 && tiles[first] > tiles[second]) {
                        inversions++;
                    }
                }
            }
            int rowsBelowBlank = size - 1 - blank() / size;
            return (inversions + rowsBelowBlank * (size - 1)) % 2 == 0;
        }

        // A record would compare its array by identity.
        @Override
        public boolean equals(Object other) {
            return other instanceof Board board && Arrays.equals(tiles, board.tiles);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(tiles);
        }
    }

    /** A way to a board: its last move, its cost so far, and an estimate of what is left. */
    record Node(Board board, Node parent, Move move, int cost, int left)
            implements Comparable<Node> {
        String moves() {
            return parent == null ? "" : parent.moves() + move;
        }

        @Override
        public int compareTo(Node other) {
            int byTotal = Integer.compare(cost + left, other.cost + other.left);
            return byTotal != 0 ? byTotal : Integer.compare(left, other.left);
        }
    }

    static String solve(Board start) {
        if (!start.isSolvable()) {
            return lines(-1, "", 0, 0, 0);
        }
        Map<Board, Node> best = new HashMap<>();
        PriorityQueue<Node> queue = new PriorityQueue<>();
        best.put(start, new Node(start, null, null, 0, start.manhattanDistance()));
        queue.add(best.get(start));
        int visited = 0;
        int lowered = 0;
        while (true) {
            Node node = queue.remove();
            if (node != best.get(node.board)) {
                continue; // A cheaper way to this board was queued later.
            }
            visited++;
            if (node.left == 0) {
                return lines(node.cost, node.moves(), visited, best.size(), lowered);
            }
            for (Move move : Move.values()) {
                Board next = node.board.after(move);
                Node known = best.get(next);
                if (next == null || known != null && known.cost <= node.cost + 1) {
                    continue;
                }
                if (known != null) {
                    lowered++;
                }
                Node way = new Node(next, node, move, node.cost + 1, next.manhattanDistance());
                best.put(next, way);
                queue.add(way);
            }
        }
    }

    static String lines(Object... values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            text.append(value).append('\n');
        }
        return text.toString();
    }

    public static void main(String[] args) throws IOException {
        String[] words = Files.readString(Path.of(args[0])).strip().split("\\s+");
        int size = Integer.parseInt(words[0]);
        byte[] tiles = new byte[size * size];
        for (int cell = 0; cell < tiles.length; cell++) {
            tiles[cell] = Byte.parseByte(words[cell + 1]);
        }
        Files.writeString(Path.of(args[1]), solve(new Board(size, tiles)));
    }
}
