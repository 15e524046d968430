import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** The castles, by number, and the weighted edges between them. */
class Graph {
    record Point(long x, long y) {
        long squaredDistance(Point other) {
            return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        }

        /** The distance rounded up. The floating-point root is only a first guess. */
        long weight(Point other) {
            long square = squaredDistance(other);
            long root = (long) Math.sqrt(square) - 1;
            while (root * root < square) {
                root++;
            }
            return root;
        }
    }

    /** Each castle's distance and predecessor. The distance is -1 where there is no way. */
    record Ways(long[] distance, int[] previous) {}

    private record Reached(long distance, int castle) implements Comparable<Reached> {
        @Override
        public int compareTo(Reached other) {
            int byDistance = Long.compare(distance, other.distance);
            return byDistance != 0 ? byDistance : Integer.compare(castle, other.castle);
        }
    }

    private final Point[] points;
    private final List<SortedMap<Integer, Long>> neighbours = new ArrayList<>();

    Graph(Point[] points, long radius) {
        this.points = points;
        for (int castle = 0; castle < points.length; castle++) {
            neighbours.add(new TreeMap<>());
        }
        buildChain();
        for (int a = 0; a < points.length; a++) {
            for (int b = a + 1; b < points.length; b++) {
                if (points[a].squaredDistance(points[b]) <= radius * radius) {
                    join(a, b);
                }
            }
        }
    }

    private void buildChain() {
        boolean[] inChain = new boolean[points.length];
        int last = 0;
        for (int links = 1; links < points.length; links++) {
            inChain[last] = true;
            int nearest = -1;
            long least = Long.MAX_VALUE;
            for (int castle = 0; castle < points.length; castle++) {
                long square = points[last].squaredDistance(points[castle]);
                if (!inChain[castle] && square < least) {
                    nearest = castle;
                    least = square;
                }
            }
            join(last, nearest);
            last = nearest;
        }
    }

    private void join(int a, int b) {
        long weight = points[a].weight(points[b]);
        neighbours.get(a).put(b, weight);
        neighbours.get(b).put(a, weight);
    }

    void cut(int a, int b) {
        neighbours.get(a).remove(b);
        neighbours.get(b).remove(a);
    }

    /** Each edge once, as "a b weight", sorted. */
    List<String> edges() {
        List<String> edges = new ArrayList<>();
        for (int a = 0; a < points.length; a++) {
            for (Map.Entry<Integer, Long> edge : neighbours.get(a).tailMap(a).entrySet()) {
                edges.add(a + " " + edge.getKey() + " " + edge.getValue());
            }
        }
        return edges;
    }

    long[] distances(int start) {
        return search(start, castle -> true).distance;
    }

    /** Dijkstra's algorithm with a binary heap. */
    Ways search(int start, IntPredicate mayLeave) {
        long[] distance = new long[points.length];
        int[] previous = new int[points.length];
        Arrays.fill(distance, -1);
        distance[start] = 0;
        PriorityQueue<Reached> queue = new PriorityQueue<>(List.of(new Reached(0, start)));
        while (!queue.isEmpty()) {
            Reached here = queue.remove();
            if (here.distance > distance[here.castle] || !mayLeave.test(here.castle)) {
                continue;
            }
            for (Map.Entry<Integer, Long> edge : neighbours.get(here.castle).entrySet()) {
                int neighbour = edge.getKey();
                long further = here.distance + edge.getValue();
                if (distance[neighbour] < 0 || further < distance[neighbour]) {
                    distance[neighbour] = further;
                    previous[neighbour] = here.castle;
                    queue.add(new Reached(further, neighbour));
                }
            }
        }
        return new Ways(distance, previous);
    }
}
