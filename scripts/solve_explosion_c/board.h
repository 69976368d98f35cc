/* Classic Explosion on 4×4, packed as in plugins/typein_explosion/_four/packed.py. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Grid;     /* four bits for each cell, row by row from the lowest */
typedef uint64_t Position; /* a grid of heights, plus 4 where the cell is the opponent's */
typedef struct { Grid heights, taken; bool endless; } Chain;

static const Grid ONES = 0x1111111111111111, LIMITS = 0x2332344334432332;

bool is_won(Position position);          /* solver.c */
int score(Position position);            /* weights.c */
bool ends(Position position, int turns); /* ending.c */

static inline Grid only(int cell) { return (Grid)1 << 4 * cell; }
static inline int at(Grid grid, int cell) { return grid >> 4 * cell & 15; }
static inline Grid lowest(Grid cells) { return cells & -cells; }
static inline int count(Grid cells) { return __builtin_popcountll(cells); }
static inline int counters(Grid grid) { return count(grid & ONES) + 2 * count(grid & 2 * ONES); }
static inline Grid heights_of(Position position) { return position & 3 * ONES; }
static inline Grid open_cells(Position position) { return ~position >> 2 & ONES; }
static inline Grid occupied(Grid heights) { return (heights | heights >> 1) & ONES; }
static inline Grid bursting(Grid heights) { return (heights + 8 * ONES - LIMITS) >> 3 & ONES; }
static inline Grid full(Grid heights) { return bursting(heights + ONES); }
static inline uint64_t hash(Position position) { return position * 0x9E3779B97F4A7C15; }

/* What a counter on this cell sets off, which does not depend on who owns what. */
static inline Chain chain(Position position, Grid cell) {
    Grid heights = heights_of(position) + cell, taken = cell, burst = 0;
    for (Grid wave; burst != ONES && (wave = bursting(heights)); burst |= wave) {
        Grid gifts = (wave << 16) + (wave >> 16) + (wave << 4 & 0x1110111011101110) +
                     (wave >> 4 & 0x0111011101110111);
        heights = (heights & ~(15 * wave)) + gifts;
        taken |= (gifts | gifts >> 1 | gifts >> 2) & ONES;
    }
    return (Chain){heights, taken, burst == ONES};
}

/* The position that a chain leaves, as the other player sees it. */
static inline Position after(Position before, Chain move) {
    return move.heights | (occupied(move.heights) & (move.taken | open_cells(before))) << 2;
}

static inline Grid swap_bits(Grid grid, Grid mask, int distance) {
    Grid differing = (grid ^ grid >> distance) & mask;
    return grid ^ differing ^ differing << distance;
}

/* One of the eight images: mirrored left to right, top to bottom, and across the diagonal. */
static inline Grid turned(Grid grid, int symmetry) {
    if (symmetry & 1) grid = swap_bits(swap_bits(grid, 0xF000F000F000F, 12), 0xF000F000F000F0, 4);
    if (symmetry & 2) grid = swap_bits(swap_bits(grid, 0xFFFF, 48), 0xFFFF0000, 16);
    if (symmetry & 4) grid = swap_bits(swap_bits(grid, 0xF0F00000F0F0, 12), 0xFF00FF00, 24);
    return grid;
}

/* The symmetry that gives the least image. */
static inline int upright(Grid grid) {
    int best = 0;
    Grid least = grid;
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        Grid image = turned(grid, symmetry);
        if (image < least) least = image, best = symmetry;
    }
    return best;
}
