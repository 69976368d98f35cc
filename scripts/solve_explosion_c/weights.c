/* Fits the weights of plugins/typein_explosion/_four/odds.py, by logistic regression on who is
 * really winning in random games. */
#include <math.h>

#include "board.h"

enum { WINDOWS = 16, WINDOW_CELLS = 6, WEIGHTS = 2 << 3 * WINDOW_CELLS };
enum { GAMES = 2000000, FIRST_TURN = 11, LAST_TURN = 30 }; /* a search seldom stops any earlier */

static const double RATE = 0.04;
static const double POINTS = 14; /* to a unit of log odds: bolder than the fit, which plays best */

int windows[WINDOWS][1 + WINDOW_CELLS]; /* a shape's number, then its cells: set by the caller */
int8_t weights[WEIGHTS];
static double fitted[WEIGHTS];

static int index_of(Position position, int window) {
    int index = windows[window][0];
    for (int each = 1; each <= WINDOW_CELLS; each++)
        index = 8 * index + at(position, windows[window][each]);
    return index;
}

int score(Position position) {
    int sum = 0;
    for (int window = 0; window < WINDOWS; window++) sum += weights[index_of(position, window)];
    return sum;
}

static void learn(Position position, double rate) {
    double *seen[WINDOWS], sum = 0;
    for (int window = 0; window < WINDOWS; window++)
        seen[window] = &fitted[index_of(position, window)], sum += *seen[window];
    double error = is_won(position) - 1 / (1 + exp(-sum));
    for (int window = 0; window < WINDOWS; window++) *seen[window] += rate * error;
}

static Grid random_cell(Grid cells) {
    static uint64_t state;
    for (;;) {
        state = state * 6364136223846793005 + 1;
        if (cells & only(state >> 60)) return only(state >> 60);
    }
}

void fit_weights(void) {
    for (int game = 0; game < GAMES; game++) {
        Position position = 0;
        for (int turn = 1; turn <= LAST_TURN; turn++) {
            if (turn >= FIRST_TURN) learn(position, RATE * (GAMES - game) / GAMES);
            Chain move = chain(position, random_cell(open_cells(position)));
            if (move.endless) break;
            position = after(position, move);
        }
    }
    for (int each = 0; each < WEIGHTS; each++)
        weights[each] = fmax(-127, fmin(127, round(POINTS * fitted[each])));
}
