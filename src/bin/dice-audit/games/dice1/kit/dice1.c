/*
 * Counts how often five dice all match.
 *
 * Build:  gcc -Werror -Wall -Wextra -ansi -pedantic -O2 -Wno-unused-result -o dice1 dice1.c PRNG.c
 * Try:    ./dice1 < input.txt > myoutput.txt && diff myoutput.txt output.txt
 * Check:  dice-audit run dice1 dice1.c
 */
#include <stdio.h>
#include "PRNG.h"

int main(void)
{
  /* The expected output depends on this seed. Leave it as it is. */
  ut_srand(0, 0);

  /*
   * Your part: in a do-while loop, ask for a number of rolls until it is 0.
   * For each roll, draw five dice with RandomInt(1, 6). Then print the
   * answer as output.txt shows it.
   */
  printf("How many times do you want to roll the dice? (0=quit) ");

  return 0;
}
