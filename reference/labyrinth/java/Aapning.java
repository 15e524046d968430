/** A white cell on the edge. Every way that meets it ends here. */
class Aapning extends HvitRute {
    Aapning(Labyrint labyrint, int column, int row) {
        super(labyrint, column, row);
    }

    @Override
    void gaa(String path) {
        onPath = true;
        labyrint.addWayOut(path + this);
        onPath = false;
    }
}
