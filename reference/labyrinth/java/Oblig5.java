import java.io.File;
import java.io.FileNotFoundException;
import java.util.List;
import java.util.Scanner;

/** java Oblig5 MAZE [korteste], with a line "column row" on stdin for each start. */
public class Oblig5 {
    public static void main(String[] args) throws FileNotFoundException {
        Labyrint labyrint = Labyrint.lesFraFil(new File(args[0]));
        labyrint.settMinimalUtskrift();
        boolean shortestOnly = args.length > 1 && args[1].equals("korteste");

        Scanner queries = new Scanner(System.in);
        while (queries.hasNext()) {
            int column = Integer.parseInt(queries.next());
            int row = Integer.parseInt(queries.next());
            List<String> ways = labyrint.finnUtveiFra(column, row);
            if (ways.isEmpty()) {
                System.out.println("Ingen utveier.");
            } else if (shortestOnly) {
                System.out.println("Antall utveier: " + ways.size());
                System.out.print(labyrint.describeShortest());
            } else {
                System.out.println(String.join("\n", ways));
            }
            System.out.println();
        }
    }
}
