/* Who wins each position of classic 4×4 Explosion: a bit for each, 1.2 GB in all.
 *
 * Positions with the same heights, up to symmetry, share a table with a bit for each set of cells
 * that the opponent may own. No position is a draw, so whatever the tables start as, working each
 * out again from those that its moves lead to ends at the truth.
 */
#include <stdlib.h>
#include <string.h>

#include "board.h"

enum { ARRANGEMENTS = 16 * 6561 * 256, LONGEST_TABLE = (1 << 16) / 64 };

typedef struct { uint32_t start, changed; } Table; /* its first word; when it last changed */
typedef uint16_t PerMove __attribute__((vector_size(32))); /* an index for each of 16 moves */

static Table tables[ARRANGEMENTS];
uint64_t *words;
static Grid *arrangements; /* the heights that are their own least image, and so have a table */
static uint32_t total;

static Table *table_of(Grid heights) {
    int number = 0;
    for (int cell = 15; cell >= 0; cell--) number = number * at(LIMITS, cell) + at(heights, cell);
    return &tables[number];
}

static int length(Grid heights) { return ((1 << count(occupied(heights))) + 63) / 64; }
static bool bit(const uint64_t *table, int index) { return table[index / 64] >> index % 64 & 1; }

/* Which bit of an index stands for this cell. Full cells matter most, so they come highest. */
static inline int rank(Grid heights, Grid cell) {
    Grid high = full(heights), low = occupied(heights) & ~high;
    return cell & high ? count(low) + count(high & (cell - 1)) : count(low & (cell - 1));
}

/* The moves from one arrangement of heights. */
typedef struct {
    int barred_by[16];             /* the bit of an index that bars the move, if any */
    const uint64_t *leads[16];     /* the table that it leads to, or none if it wins */
    PerMove step[16];              /* what each bit of an index here takes off the index there */
    uint64_t found[LONGEST_TABLE]; /* the table, as it is worked out */
} Moves;

static inline bool some_move_wins(const Moves *moves, int index, const PerMove *there) {
    for (int move = 0; move < 16; move++)
        if (!(index & moves->barred_by[move]) &&
            !(moves->leads[move] && bit(moves->leads[move], (*there)[move])))
            return true;
    return false;
}

static void mark_won(Moves *moves, int first, int bits) {
    if (bits >= 6) memset(moves->found + first / 64, 0xFF, 1 << (bits - 3));
    else moves->found[first / 64] |= ((1ull << (1 << bits)) - 1) << first % 64;
}

/* Fill a range of indices whose first is won and whose last is lost. Owning a cell never hurts,
 * so a half whose ends agree is all alike, and most positions are never looked at. */
static void fill(Moves *moves, int first, int bits, PerMove *at_first, PerMove *at_last) {
    int middle = first + (1 << --bits);
    PerMove below = *at_last + moves->step[bits], above = *at_first - moves->step[bits];
    if (!bits || some_move_wins(moves, middle - 1, &below)) mark_won(moves, first, bits);
    else fill(moves, first, bits, at_first, &below);
    if (bits && some_move_wins(moves, middle, &above)) fill(moves, middle, bits, &above, at_last);
}

/* Work a table out again if any that it depends on has changed since then. True if it changes. */
static bool revise(Grid heights, uint32_t since, uint32_t now) {
    Chain chains[16];
    int symmetries[16];
    Table *next[16];
    bool stale = !since;
    for (int move = 0; move < 16; move++) {
        chains[move] = chain(heights, only(move));
        if (chains[move].endless) continue;
        symmetries[move] = upright(chains[move].heights);
        chains[move].heights = turned(chains[move].heights, symmetries[move]);
        next[move] = table_of(chains[move].heights);
    }
    for (int move = 0; move < 16; move++)
        stale |= !chains[move].endless && next[move]->changed >= since;
    if (!stale) return false;

    static Moves moves;
    PerMove at_first = {0}, at_last;
    Grid cells = occupied(heights);
    int bits = count(cells), size = 8 * length(heights);
    memset(moves.step, 0, sizeof moves.step), memset(moves.found, 0, size);
    for (int move = 0; move < 16; move++) {
        moves.barred_by[move] = at(cells, move) << rank(heights, only(move));
        moves.leads[move] = chains[move].endless ? NULL : words + next[move]->start;
        if (chains[move].endless) continue;
        at_first[move] = (1 << count(occupied(chains[move].heights))) - 1;
        for (Grid kept = cells & ~chains[move].taken; kept; kept &= kept - 1)
            moves.step[rank(heights, lowest(kept))][move] =
                1 << rank(chains[move].heights, turned(lowest(kept), symmetries[move]));
    }
    at_last = at_first;
    for (int each = 0; each < bits; each++) at_last -= moves.step[each];
    if (some_move_wins(&moves, (1 << bits) - 1, &at_last)) mark_won(&moves, 0, bits);
    else if (some_move_wins(&moves, 0, &at_first)) fill(&moves, 0, bits, &at_first, &at_last);

    Table *table = table_of(heights);
    if (!memcmp(words + table->start, moves.found, size)) return false;
    memcpy(words + table->start, moves.found, size), table->changed = now;
    return true;
}

static int fullest_first(const void *one, const void *other) {
    Grid a = *(const Grid *)one, b = *(const Grid *)other;
    return counters(a) != counters(b) ? counters(b) - counters(a) : (a > b) - (a < b);
}

static void lay_out(void) {
    uint32_t used = 0;
    arrangements = malloc(ARRANGEMENTS / 7 * sizeof(Grid));
    for (int number = 0; number < ARRANGEMENTS; number++) {
        Grid heights = 0;
        for (int cell = 0, rest = number; cell < 16; rest /= at(LIMITS, cell++))
            heights += rest % at(LIMITS, cell) * only(cell);
        if (!upright(heights)) arrangements[total++] = heights;
    }
    qsort(arrangements, total, sizeof(Grid), fullest_first);
    for (uint32_t each = 0; each < total; each++)
        table_of(arrangements[each])->start = used, used += length(arrangements[each]);
    words = calloc(used, sizeof *words);
}

/* Revise every table, and count those that change. Chains lose counters, so once is not enough. */
uint32_t sweep(void) {
    static uint32_t clock;
    uint32_t changed = 0;
    if (!words) lay_out();
    for (uint32_t each = 0; each < total; each++) {
        clock++;
        changed += revise(arrangements[each], clock > total ? clock - total : 0, clock);
    }
    return changed;
}

bool is_won(Position position) {
    Grid heights = heights_of(position), theirs = ONES ^ open_cells(position);
    int symmetry = upright(heights), index = 0;
    heights = turned(heights, symmetry);
    for (Grid rest = turned(theirs, symmetry); rest; rest &= rest - 1)
        index |= 1 << rank(heights, lowest(rest));
    return bit(words + table_of(heights)->start, index);
}
