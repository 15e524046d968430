import java.util.ArrayList;
import java.util.List;

/** A cell. What happens when the search enters it is up to its class. */
abstract class Rute {
    protected final Labyrint labyrint;
    protected boolean onPath;
    private final int column;
    private final int row;
    private final List<Rute> neighbours = new ArrayList<>();

    Rute(Labyrint labyrint, int column, int row) {
        this.labyrint = labyrint;
        this.column = column;
        this.row = row;
    }

    abstract char tilTegn();

    void link(Rute neighbour) {
        neighbours.add(neighbour);
        neighbour.neighbours.add(this);
    }

    /** Reports every way out from this cell to the maze. */
    void finnUtvei() {
        gaa("");
    }

    /** Goes on through this cell, after the cells and arrows in {@code path}. */
    void gaa(String path) {
        if (onPath) {
            return;
        }
        onPath = true;
        String longer = path + this + " --> ";
        for (Rute neighbour : neighbours) {
            neighbour.gaa(longer);
        }
        // Wind the thread back in: another way may need this cell.
        onPath = false;
    }

    @Override
    public String toString() {
        return "(" + column + ", " + row + ")";
    }
}
