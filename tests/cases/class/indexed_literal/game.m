clear; clc;
rng('shuffle');

activeDice = 35;
totalScore = 0;
roundCount = 0;

printHeader('35 DICE CHALLENGE');

while activeDice > 0
    roundCount = roundCount + 1;
    rolls = randi(6, 1, activeDice);
    tally = sum(rolls(:) == 1:6, 1);

    roundScore = tally * [0; 2; 3; -1; 0; 0];
    hasBonus = tally(5) > 0;
    if hasBonus
        roundScore = 2 * roundScore;
    end

    totalScore = totalScore + roundScore;
    activeDice = activeDice - tally(5) - tally(6) + tally(1);

    fprintf('Round %2d: %4d points, bonus: %s, dice remaining: %d\n', ...
        roundCount, roundScore, {'no', 'yes'}{hasBonus + 1}, activeDice);
end

printHeader('RESULTS');
fprintf('Total rounds: %d\n', roundCount);
fprintf('Total score:  %d\n', totalScore);

function printHeader(label)
    rule = repmat('=', 1, 40);
    fprintf('%s\n  %s\n%s\n', rule, label, rule);
end
