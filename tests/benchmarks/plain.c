/* A plain loop for simulator.py to race: one roll at a time, from a xorshift generator. */
#include <stdint.h>

/* The total rounds of so many games. `moves` has six entries for each of the squares 0 to 100. */
int64_t play(const uint8_t *moves, int64_t games, int players) {
    uint64_t x = 88172645463325252u;
    int64_t rounds = 0;
    while (games--) {
        int squares[20] = {0}, over = 0;
        for (; !over; rounds++)
            for (int seat = 0; seat < players && !over; seat++) {
                x ^= x << 13, x ^= x >> 7, x ^= x << 17;
                squares[seat] = moves[6 * squares[seat] + ((x >> 32) * 6 >> 32)];
                over = squares[seat] == 100;
            }
    }
    return rounds;
}
