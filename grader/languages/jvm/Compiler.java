import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs javac once a request, in the current folder, which is empty before and after.
 *
 * <p>A message is its length and then fields, each its length and its bytes. A request has the
 * arguments, parted by NUL, and then the name and content of each file. An answer has the exit
 * code, what javac printed, and then the name and content of each class file.
 */
public class Compiler {
    private static final Path FOLDER = Path.of("");

    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream answers = new DataOutputStream(System.out);
        while (true) {
            byte[] request = read(requests);
            write(answers, compile(javac, new DataInputStream(new ByteArrayInputStream(request))));
            answers.flush();
        }
    }

    private static byte[] compile(ToolProvider javac, DataInputStream request) throws IOException {
        String[] arguments = readText(request).split("\0");
        while (request.available() > 0) {
            Path file = Path.of(readText(request)).toAbsolutePath();
            Files.createDirectories(file.getParent());
            Files.write(file, read(request));
        }
        StringWriter log = new StringWriter();
        int exitCode = javac.run(new PrintWriter(log), new PrintWriter(log), arguments);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream answer = new DataOutputStream(bytes);
        writeText(answer, Integer.toString(exitCode));
        writeText(answer, log.toString());
        for (Path path : contentsBeforeFolders()) {
            if (path.toString().endsWith(".class") && Files.isRegularFile(path)) {
                writeText(answer, path.toString());
                write(answer, Files.readAllBytes(path));
            }
            Files.delete(path);
        }
        return bytes.toByteArray();
    }

    private static List<Path> contentsBeforeFolders() throws IOException {
        try (Stream<Path> paths = Files.walk(FOLDER)) {
            return paths.skip(1).sorted(Comparator.reverseOrder()).collect(Collectors.toList());
        }
    }

    private static byte[] read(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(read(in), StandardCharsets.UTF_8);
    }

    private static void write(DataOutputStream out, byte[] field) throws IOException {
        out.writeInt(field.length);
        out.write(field);
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        write(out, text.getBytes(StandardCharsets.UTF_8));
    }
}
