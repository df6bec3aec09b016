clc; clear all;
rng('shuffle');

gameScore = 0;
roundNum = 1;

disp('Welcome to FIFTY!')
disp('Doubles = 5 pts, double 6 = 25 pts, double 3 = lose it all. Get to 50.')

while gameScore < 50
    fprintf('\nRound %i\n', roundNum)
    fprintf('Score %i\n', gameScore)
    d1 = randi([1 6]);
    d2 = randi([1 6]);
    fprintf('You threw a %i and a %i\n', d1, d2)
    if d1 ~= d2
        disp('Nothing this time.')
    else
        switch d1
            case 3
                disp('Double 3! Score goes back to 0.')
                gameScore = 0;
            case 6
                disp('Double 6! 25 points.')
                gameScore = gameScore + 25;
            case (1 || 2 || 4 || 5)
                disp('Doubles! 5 points.')
                gameScore = gameScore + 5;
        end
    end
    roundNum = roundNum + 1;
end

fprintf('\nCongratulations! Your final score is %i\n', gameScore)
