class SortRute extends Rute {
    SortRute(Labyrint labyrint, int column, int row) {
        super(labyrint, column, row);
    }

    @Override
    char tilTegn() {
        return '#';
    }

    @Override
    void gaa(String path) {
        // No way leads through a wall.
    }
}
