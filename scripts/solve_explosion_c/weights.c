/* Fits the weights of plugins/typein_explosion/_four/odds.py, by logistic regression on who is
 * really winning. It learns from what a search meets: every move along the lines that the weights
 * themselves like best. */
#include <math.h>
#include <stdlib.h>

#include "board.h"

enum { WINDOWS = 40, GAMES = 1500000, FIRST_TURN = 10, LAST_TURN = 27, LONGEST_OPENING = 15 };

static const float RATE = 0.04;
static const float POINTS = 6; /* to a unit of log odds: any finer, and the file is too large */

/* Set by the caller. Windows that cover the same cells have the same place. */
int empties[WINDOWS], strides[16][WINDOWS], places[WINDOWS];

static int table_size;
static int8_t *weights;
static float *fitted;

/* Find the weights that a position's windows show, and return how many there are. */
static int find_weights(Position position, int found[WINDOWS]) {
    int indices[WINDOWS], least[WINDOWS], total = 0;
    int table = counters(position) % 2 * table_size;
    for (int window = 0; window < WINDOWS; window++)
        indices[window] = table + empties[window], least[window] = 2 * table_size;
    for (int cell = 0; cell < 16; cell++) {
        int digit = at(position, cell), held = digit < 4 ? digit : 4 - digit;
        for (int window = 0; window < WINDOWS; window++)
            indices[window] += held * strides[cell][window];
    }
    for (int window = 0; window < WINDOWS; window++) {
        int *lowest_here = &least[places[window]];
        *lowest_here = indices[window] < *lowest_here ? indices[window] : *lowest_here;
    }
    for (int window = 0; window < WINDOWS; window++) {
        found[total] = indices[window];
        total += indices[window] == least[places[window]];
    }
    return total;
}

int score(Position position) {
    int found[WINDOWS], total = find_weights(position, found), sum = 0;
    for (int each = 0; each < total; each++) sum += weights[found[each]];
    return sum;
}

/* Move the weights towards the truth, and return the log odds that they gave the mover. */
static float learn(Position position, bool won, float rate) {
    int found[WINDOWS], total = find_weights(position, found);
    float sum = 0;
    for (int each = 0; each < total; each++) sum += fitted[found[each]];
    float error = won - 1 / (1 + expf(-sum));
    for (int each = 0; each < total; each++) fitted[found[each]] += rate * error;
    return sum;
}

static int random_below(int limit) {
    static uint64_t state;
    state = state * 6364136223846793005 + 1;
    return (state >> 32) * limit >> 32;
}

/* What the listing of 1984 thinks of the move that led here. Lower is better. */
static int original_score(Position position) {
    Grid theirs = open_cells(position), ours = ONES ^ theirs, ready = full(heights_of(position));
    Grid loaded = ready & ours, threats = ready & theirs;
    int faced = count(loaded & threats << 16) + count(loaded & threats >> 16) +
                count(loaded & threats << 4 & 0x1110111011101110) +
                count(loaded & threats >> 4 & 0x0111011101110111);
    int behind = counters(position & 3 * theirs) - counters(position & 3 * ours);
    return behind + 10 * faced - 2 * count(loaded);
}

/* List the positions that the moves lead to, and return how many: 0 if a move wins at once. */
static int list_moves(Position position, Position next[16]) {
    int total = 0;
    for (Grid rest = open_cells(position); rest; rest &= rest - 1) {
        Chain move = chain(position, lowest(rest));
        if (move.endless) return 0;
        next[total++] = after(position, move);
    }
    return total;
}

/* The move of the lowest value. As in 1984, a coin settles a tie. */
static int best_of(const float values[], int total) {
    int best = 0;
    for (int move = 1; move < total; move++)
        if (values[move] < values[best] || (values[move] == values[best] && random_below(2)))
            best = move;
    return best;
}

/* Half the games open at random, and half as 1984 does, since its crowded edges seldom come by
 * chance. Then the weights choose. Throughout, one move in five is random. */
static void learn_from_game(float rate) {
    bool original = random_below(2);
    int opening = FIRST_TURN - 1 + original * random_below(LONGEST_OPENING - FIRST_TURN + 2);
    Position position = 0, next[16];
    for (int turn = 1, total; turn <= LAST_TURN && (total = list_moves(position, next)); turn++) {
        float values[16];
        if (turn >= FIRST_TURN) {
            bool won[16];
            for (int move = 0; move < total; move++) won[move] = is_won(next[move]);
            for (int move = 0; move < total; move++)
                values[move] = learn(next[move], won[move], rate);
        }
        if (turn <= opening)
            for (int move = 0; move < total; move++) values[move] = original_score(next[move]);
        bool at_random = (turn <= opening && !original) || !random_below(5);
        position = next[at_random ? random_below(total) : best_of(values, total)];
    }
}

/* Return the table for an even number of counters, and after it the table for an odd number. */
int8_t *fit_weights(int size) {
    table_size = size;
    fitted = calloc(2 * size, sizeof *fitted), weights = malloc(2 * size);
    for (int game = 0; game < GAMES; game++) learn_from_game(RATE * (GAMES - game) / GAMES);
    for (int each = 0; each < 2 * size; each++)
        weights[each] = fmax(-127, fmin(127, round(POINTS * fitted[each])));
    return weights;
}
