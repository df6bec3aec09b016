clear all
dice = 35;
totalScore = 0;
roundScore = 0;

while dice > 0
    num56 = 0;
    num1 = 0;
    num5 = 0;
    for I = 1:dice
        r = randi(6);
        if r == 5 || r == 6
            num56 = num56 + 1;
        end
        if r == 5
            num5 = num5 + 1;
        elseif r == 1
            num1 = num1 + 1;
        elseif r == 2
            roundScore = roundScore + 2;
        elseif r == 3
            roundScore = roundScore + 3;
        elseif r == 4
            roundScore = roundScore - 1;
        end
    end
    if num5 > 0
        roundScore = roundScore * 2;
    end
    totalScore = totalScore + roundScore;
    dice = dice - num56 + num1;
end
disp('The total score is')
disp(totalScore)
