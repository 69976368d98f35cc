/* Chooses the first player's strategy: of the winning moves, that which leaves least to add. */
#include <math.h>

#include "board.h"

enum { SLOT_BITS = 24, SLOTS = 1 << SLOT_BITS };
typedef enum { NEW, BEING_PROVED, PROVED } Stage;
typedef struct { Position position; Stage stage; } Slot;
typedef void Record(Position position, int cell);

static Slot slots[SLOTS];

static Slot *slot_of(Position position) {
    position = turned(position, upright(position));
    uint32_t index = hash(position) >> (64 - SLOT_BITS);
    while (slots[index].stage && slots[index].position != position) index = (index + 1) % SLOTS;
    slots[index].position = position;
    return &slots[index];
}

/* A guess at how much the replies to a winning move will add. A fuller board is nearer the end. */
static double cost(Position theirs) {
    double sum = 0;
    Slot *seen[16];
    int replies = 0;
    for (Grid rest = open_cells(theirs); rest; rest &= rest - 1) {
        Position ours = after(theirs, chain(theirs, lowest(rest)));
        Slot *slot = slot_of(ours);
        bool repeated = false;
        for (int each = 0; each < replies; each++) repeated |= seen[each] == slot;
        seen[replies++] = slot;
        if (slot->stage == BEING_PROVED) return INFINITY; /* play could go round in a circle */
        if (slot->stage == NEW && !repeated) sum += exp(-counters(ours) - score(ours) / 170.0);
    }
    return sum;
}

/* Record a move for this won position and all that follow, until the end is within the horizon. */
void choose_strategy(Position ours, int horizon, Record *record) {
    Slot *slot = slot_of(ours);
    if (slot->stage) return;
    slot->stage = BEING_PROVED;
    if (!ends(ours, horizon)) {
        int best = -1;
        double least = INFINITY;
        for (int cell = 0; cell < 16; cell++) {
            if (!at(open_cells(ours), cell)) continue;
            Position theirs = after(ours, chain(ours, only(cell)));
            if (is_won(theirs)) continue;
            double guess = cost(theirs);
            if (best < 0 || guess < least) best = cell, least = guess;
        }
        record(ours, best);
        Position theirs = after(ours, chain(ours, only(best)));
        for (Grid rest = open_cells(theirs); rest; rest &= rest - 1)
            choose_strategy(after(theirs, chain(theirs, lowest(rest))), horizon, record);
    }
    slot->stage = PROVED;
}
