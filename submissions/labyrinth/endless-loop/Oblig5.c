#include <stdio.h>

int main(void) {
    int column, row;
    /* At the end of the input scanf returns EOF, which is not 0. */
    while (scanf("%d %d", &column, &row)) {
    }
    return 0;
}
