import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Labyrint {
    private final int rows;
    private final int columns;
    private final Rute[][] cells;

    private List<String> waysOut;
    private int fewestCells;
    private String shortestWay;
    private String shortestPicture;

    private Labyrint(Scanner text) {
        rows = Integer.parseInt(text.next());
        columns = Integer.parseInt(text.next());
        cells = new Rute[rows][columns];
        for (int y = 0; y < rows; y++) {
            String signs = text.next();
            for (int x = 0; x < columns; x++) {
                cells[y][x] = makeCell(signs.charAt(x), x + 1, y + 1);
                if (x > 0) {
                    cells[y][x].link(cells[y][x - 1]);
                }
                if (y > 0) {
                    cells[y][x].link(cells[y - 1][x]);
                }
            }
        }
    }

    static Labyrint lesFraFil(File file) throws FileNotFoundException {
        try (Scanner text = new Scanner(file)) {
            return new Labyrint(text);
        }
    }

    private Rute makeCell(char sign, int column, int row) {
        if (sign == '#') {
            return new SortRute(this, column, row);
        }
        boolean onEdge = column == 1 || column == columns || row == 1 || row == rows;
        return onEdge ? new Aapning(this, column, row) : new HvitRute(this, column, row);
    }

    void settMinimalUtskrift() {
        // The search prints nothing, so there is nothing to turn off.
    }

    List<String> finnUtveiFra(int column, int row) {
        waysOut = new ArrayList<>();
        fewestCells = Integer.MAX_VALUE;
        cells[row - 1][column - 1].finnUtvei();
        return waysOut;
    }

    /** Called by an opening, while the way's cells are still marked. */
    void addWayOut(String way) {
        waysOut.add(way);
        int length = way.split(" --> ").length;
        if (length < fewestCells) {
            fewestCells = length;
            shortestWay = way;
            shortestPicture = toString();
        }
    }

    /** A shortest way of the latest search, and under it the maze with that way in stars. */
    String describeShortest() {
        return shortestWay + "\n" + shortestPicture;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Rute[] row : cells) {
            for (Rute cell : row) {
                text.append(cell.tilTegn());
            }
            text.append('\n');
        }
        return text.toString();
    }
}
