/* No loop over the questions, faces as bits, and chatter on stderr. */
#include <stdio.h>
#include "PRNG.h"

static unsigned faces(int dice)
{
  return dice ? faces(dice - 1) | 1u << RandomInt(1, 6) : 0;
}

int main(void)
{
  unsigned rolls, roll, count = 0;

  printf("How many times do you want to roll the dice? (0=quit) ");
  if (scanf("%u", &rolls) != 1 || !rolls)
    return 0;
  fprintf(stderr, "rolling %u\n", rolls);
  for (roll = 1; roll <= rolls; ++roll)
  {
    unsigned seen = faces(5);
    count += !(seen & (seen - 1));
  }
  printf("After %u rolls, you had 5 of a kind %u %s.\nThis is a percentage of %.8f.\n\n",
         rolls, count, count != 1 ? "times" : "time", count / (double)rolls);
  return main();
}
