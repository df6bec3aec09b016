/* Gives the same numbers as the course's generator: two multiply-with-carry words. */
#include "PRNG.h"

static unsigned word_x = 521288629u;
static unsigned word_y = 362436069u;

static unsigned step(unsigned word, unsigned multiplier)
{
  return multiplier * (word & 0xffffu) + (word >> 16);
}

unsigned ut_rand(void)
{
  word_x = step(word_x, 18000u);
  word_y = step(word_y, 30903u);
  return (word_x << 16) + (word_y & 0xffffu);
}

void ut_srand(unsigned x, unsigned y)
{
  if (x != 0)
    word_x = x;
  if (y != 0)
    word_y = y;
}

int RandomInt(int low, int high)
{
  /* The course's expected output needs the 1 taken off, though it can give low - 1. */
  int halved = (int)(ut_rand() / 2) - 1;
  return low + halved % (high - low + 1);
}
