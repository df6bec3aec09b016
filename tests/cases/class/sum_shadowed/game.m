clear
clc
rng('shuffle')

dice = 35;
sum = 0;      % total of all the rounds
round = 0;

while dice > 0
    round = round + 1;
    results = randi(6, 1, dice);

    twos = sum(results == 2);
    threes = sum(results == 3);
    fours = sum(results == 4);
    fives = sum(results == 5);
    sixes = sum(results == 6);
    extra = sum(results == 1);

    points = 2*twos + 3*threes - fours;
    if fives >= 1
        points = 2*points;
    end

    sum = sum + points;
    dice = dice - fives - sixes + extra;
    fprintf('Round %i score: %i\n', round, points);
end

fprintf('Final score after %i rounds: %i\n', round, sum);
