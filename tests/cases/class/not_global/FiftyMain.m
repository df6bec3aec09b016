clear all; clc;
global SCORE
rng('shuffle');
SCORE = 0;
roundNo = 1;
disp('Welcome to FIFTY. Doubles score points and 50 points wins.');
while SCORE < 50
    d = randi(6, 1, 2);
    fprintf('Round %d  score %d  dice %d %d\n', roundNo, SCORE, d(1), d(2));
    if d(1) == d(2)
        if d(1) == 3
            wipeScore();
        elseif d(1) == 6
            addPoints(25);
        else
            addPoints(5);
        end
    end
    roundNo = roundNo + 1;
end
fprintf('Congratulations, final score %d\n', SCORE);
