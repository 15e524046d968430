import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;

/** Builds the map of a strategy game and answers questions about it. */
public class Castles {
    private static final int NEUTRAL = 0;

    private final Scanner in;
    private final StringBuilder out = new StringBuilder();
    private final int players;
    private final int[] owners;
    private final boolean[] flags;
    private final Graph graph;

    Castles(Scanner in) {
        this.in = in;
        int count = in.nextInt();
        players = in.nextInt();
        long radius = in.nextLong();
        owners = new int[count];
        flags = new boolean[count];
        Graph.Point[] points = new Graph.Point[count];
        for (int castle = 0; castle < count; castle++) {
            points[castle] = new Graph.Point(in.nextLong(), in.nextLong());
            owners[castle] = in.nextInt();
            flags[castle] = in.nextInt() == 1;
        }
        graph = new Graph(points, radius);
    }

    String play() {
        while (in.hasNext()) {
            String command = in.next();
            switch (command) {
                case "EDGES" -> printEdges();
                case "CUT" -> graph.cut(in.nextInt(), in.nextInt());
                case "OWNER" -> owners[in.nextInt()] = in.nextInt();
                case "CONNECTED" -> print(isConnected() ? "YES" : "NO");
                case "PATH" -> print(path(in.next(), in.nextInt(), in.nextInt()));
                case "ALLPAIRS" -> printAllPairs();
                case "MISSION" -> print(mission(in.next()));
                default -> throw new IllegalArgumentException("Unknown command " + command);
            }
        }
        return out.toString();
    }

    private void print(Object line) {
        out.append(line).append('\n');
    }

    private void printEdges() {
        List<String> edges = graph.edges();
        print(edges.size());
        edges.forEach(this::print);
    }

    private boolean isConnected() {
        return Arrays.stream(graph.distances(0)).allMatch(distance -> distance >= 0);
    }

    private void printAllPairs() {
        for (int castle = 0; castle < owners.length; castle++) {
            StringJoiner row = new StringJoiner(" ");
            for (long distance : graph.distances(castle)) {
                row.add(Long.toString(distance));
            }
            print(row);
        }
    }

    private String path(String kind, int start, int target) {
        int player = owners[start];
        boolean mayEnter = switch (kind) {
            case "MOVE" -> owners[target] == player || owners[target] == NEUTRAL;
            case "ATTACK" -> owners[target] != NEUTRAL;
            default -> true;
        };
        IntPredicate own = castle -> owners[castle] == player && player != NEUTRAL;
        Graph.Ways ways = graph.search(start, kind.equals("ANY") ? castle -> true : own);
        if (start != target && (ways.distance()[target] < 0 || !mayEnter)) {
            return "NONE";
        }
        List<String> way = new ArrayList<>();
        for (int castle = target; castle != start; castle = ways.previous()[castle]) {
            way.add(Integer.toString(castle));
        }
        way.add(Integer.toString(start));
        Collections.reverse(way);
        return ways.distance()[target] + ": " + String.join(" ", way);
    }

    private String mission(String kind) {
        String otherwise = kind.equals("ROUNDS") ? byScore() : "OPEN";
        Set<Integer> holders = new HashSet<>();
        for (int castle = 0; castle < owners.length; castle++) {
            if (flags[castle] || !kind.equals("FLAGS")) {
                holders.add(owners[castle]);
            }
        }
        boolean won = holders.size() == 1 && !holders.contains(NEUTRAL);
        return won ? "WINNER " + holders.iterator().next() : otherwise;
    }

    /** Reads the rest of a MISSION ROUNDS command, and judges it as if nobody has conquered. */
    private String byScore() {
        int round = in.nextInt();
        int limit = in.nextInt();
        List<Integer> scores = new ArrayList<>();
        for (int player = 1; player <= players; player++) {
            scores.add(in.nextInt());
        }
        if (round <= limit) {
            return "OPEN";
        }
        Integer top = Collections.max(scores);
        boolean shared = Collections.frequency(scores, top) > 1;
        return shared ? "DRAW" : "WINNER " + (scores.indexOf(top) + 1);
    }

    public static void main(String[] args) {
        System.out.print(new Castles(new Scanner(System.in)).play());
    }
}
