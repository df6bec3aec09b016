clear; clc; rng('shuffle');
card = ScoreCard;
disp('Welcome to FIFTY. 6-6 = 25, 3-3 = lose all, other doubles = 5.');
while card.Points < 50
    d = randi(6, 1, 2);
    fprintf('Round %d, points %d, dice %d and %d\n', card.Round, card.Points, d);
    if d(1) == d(2) && d(1) == 3
        disp('Double 3 - your card is erased');
        card.erase();
    elseif d(1) == d(2) && d(1) == 6
        disp('Double 6 - 25 points');
        card = card.add(25);
    elseif d(1) == d(2)
        disp('Double - 5 points');
        card = card.add(5);
    end
    card = card.nextRound();
end
fprintf('Congratulations! The final score on your card is %d.\n', card.Points);
