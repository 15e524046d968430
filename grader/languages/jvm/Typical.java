import java.io.*;
import java.math.BigInteger;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Does what students' programs do, so that the classes which that takes are archived. */
public class Typical {
    public static void main(String[] args) throws IOException {
        File file = new File(System.getProperty("java.io.tmpdir"), "numbers");
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter(file)))) {
            out.printf("%d %d %.1f %s%n", 1, 2L, 3.5, "four");
        }
        try (PrintWriter out = new PrintWriter(file + ".out")) {
            out.println(Files.readAllLines(Paths.get(file.toString())));
        }
        Files.writeString(Path.of(file + ".out"), Files.readString(file.toPath()));

        List<Object> read = new ArrayList<>();
        try (Scanner in = new Scanner(file)) {
            Collections.addAll(read, in.hasNextInt(), in.nextInt(), in.hasNextLong(), in.nextLong());
            Collections.addAll(read, in.nextDouble(), in.hasNext(), in.next(), in.nextLine());
        }
        read.add(new Scanner(System.in).hasNextLine());
        read.add(new StreamTokenizer(new InputStreamReader(System.in)).nextToken());
        try (BufferedReader in = new BufferedReader(new FileReader(file))) {
            read.add(new StringTokenizer(in.readLine()).nextToken());
        }

        int[] numbers = Arrays.stream("3 1 2".split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        List<Integer> list = IntStream.of(numbers).boxed().collect(Collectors.toList());
        list.sort(Comparator.comparingInt((Integer number) -> -number).reversed());
        Map<Integer, Integer> counts = new TreeMap<>();
        list.forEach(number -> counts.merge(number, 1, Integer::sum));
        Stack<Integer> stack = new Stack<>();
        stack.addAll(new PriorityQueue<>(new ArrayDeque<>(new LinkedList<>(new TreeSet<>(list)))));
        Collections.addAll(read, new LinkedHashMap<>(counts), new HashSet<>(stack), new BitSet());
        Collections.addAll(read, new Random(1).nextInt(2), BigInteger.TEN.pow(20), Math.sqrt(2));
        read.add(LongStream.of(1).anyMatch(number -> number > 0));
        read.add(new TreeMap<>(counts).tailMap(2).toString().split(", ").length);
        // A class that names an exception loads it, thrown or not.
        Collections.addAll(read, new FileNotFoundException(), new InputMismatchException());
        Collections.addAll(read, new NumberFormatException(), new IllegalStateException());
        System.out.println(read.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
}
