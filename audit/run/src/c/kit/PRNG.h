/* The course generator's interface. */
#ifndef PRNG_H
#define PRNG_H

/* The next raw 32-bit output. */
unsigned ut_rand(void);

/* Sets the two words of state. A zero leaves its word as it is. */
void ut_srand(unsigned x, unsigned y);

/* A number from low to high, both included. */
int RandomInt(int low, int high);

#endif
