import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.StringTokenizer;

/** Builds a heap from each line of the input file, merges the two and describes the result. */
public class Oppgave1 {
    public static void main(String[] args) throws IOException {
        Heap heap;
        try (BufferedReader input = Files.newBufferedReader(Path.of(args[0]))) {
            heap = build(input.readLine());
            heap.absorb(build(input.readLine()));
        }
        StringJoiner line = new StringJoiner(" ", "", "\n");
        for (int key : heap.infix()) {
            line.add(Integer.toString(key));
        }
        line.add("-");
        for (int key : heap.shortPath()) {
            line.add(Integer.toString(key));
        }
        Files.writeString(Path.of(args[1]), line.toString());
    }

    private static Heap build(String line) {
        Heap heap = new Heap();
        StringTokenizer keys = new StringTokenizer(line);
        while (keys.hasMoreTokens()) {
            heap.insert(Integer.parseInt(keys.nextToken()));
        }
        return heap;
    }
}
