/* The assignment as a student would write it: the baseline for every ratio. */
#include <stdio.h>
#include "PRNG.h"

int main(void)
{
  int rolls;

  ut_srand(0, 0);
  do
  {
    int count = 0;
    int i;

    printf("How many times do you want to roll the dice? (0=quit) ");
    if (scanf("%d", &rolls) != 1 || rolls == 0)
      break;

    for (i = 0; i < rolls; i++)
    {
      int a = RandomInt(1, 6);
      int b = RandomInt(1, 6);
      int c = RandomInt(1, 6);
      int d = RandomInt(1, 6);
      int e = RandomInt(1, 6);

      if (a == b && b == c && c == d && d == e)
        count++;
    }

    printf("After %d rolls, you had 5 of a kind %d %s.\n", rolls, count, count == 1 ? "time" : "times");
    printf("This is a percentage of %.8f.\n\n", (double)count / rolls);
  } while (rolls != 0);

  return 0;
}
