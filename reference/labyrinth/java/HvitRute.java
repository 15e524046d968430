class HvitRute extends Rute {
    HvitRute(Labyrint labyrint, int column, int row) {
        super(labyrint, column, row);
    }

    @Override
    char tilTegn() {
        return onPath ? '*' : '.';
    }
}
