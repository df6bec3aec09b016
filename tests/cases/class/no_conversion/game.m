clear all
clc

diceLeft = 35;      % starting dice
totalScore = 0;     % starting score

while diceLeft > 0
    roundScore = 0;
    out = 0;
    extra = 0;
    fives = 0;
    for i = 1:diceLeft
        value = randi([1 6]);
        if value >= 5
            out = out + 1;
            if value == 5
                fives = fives + 1;
            end
        elseif value == 1
            extra = extra + 1;
        elseif value == 4
            roundScore = roundScore - 1;
        else
            roundScore = roundScore + value;
        end
    end
    if fives > 0
        roundScore = roundScore * 2;
    end
    totalScore = totalScore + roundScore;
    diceLeft = diceLeft - out + extra;
end

fprintf('All of the dice have been removed.\n')
fprintf('Your total score is: ', totalScore)
fprintf('\n')
