import java.io.File;
import java.util.Scanner;

/** The course's main program: java Oblig5 MAZE, with a line "column row" for each start. */
public class Oblig5 {
    public static void main(String[] args) throws Exception {
        Labyrint labyrint = Labyrint.lesFraFil(new File(args[0]));
        labyrint.settMinimalUtskrift();

        Scanner queries = new Scanner(System.in);
        while (queries.hasNext()) {
            int column = Integer.parseInt(queries.next());
            int row = Integer.parseInt(queries.next());
            boolean found = false;
            // Only a for-each loop is asked of the result, so any Iterable or array will do.
            for (Object way : labyrint.finnUtveiFra(column, row)) {
                System.out.println(way);
                found = true;
            }
            if (!found) {
                System.out.println("Ingen utveier.");
            }
            System.out.println();
        }
    }
}
