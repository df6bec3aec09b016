#include <stdio.h>
#include "PRNG.h"

int main(void)
{
  int rolls;
  int count = 0;

  ut_srand(0, 0);
  do
  {
    int i;

    printf("How many times do you want to roll the dice? (0=quit) ");
    scanf("%d", &rolls);
    if (rolls == 0) break;

    count = 0; /* reset */
    for (i = 0; i < rolls; i++)
    {
      int first = RandomInt(1, 6);
      int same = 1;
      int die;

      for (die = 1; die < 5; die++)
        if (RandomInt(1, 6) != first) same = 0;
      if (same) count++;
    }

    printf("After %d rolls, you had 5 of a kind %d %s.\n", rolls, count, count == 1 ? "time" : "times");
    printf("This is a percentage of %.8f.\n\n", (double)count / rolls);
  } while (rolls != 0);

  return 0;
}
