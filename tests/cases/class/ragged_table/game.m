clear; clc;
rng('shuffle');

score = 0;
r = 1;
Die1 = []; Die2 = []; Score = [];

disp("Welcome to FIFTY! Get doubles, dodge the threes, reach 50.");

while score < 50
    fprintf("Round %d, score so far %d. ", r, score);
    d = randi([1 6], 2, 1);
    fprintf("Rolled %d and %d.\n", d);
    if d(1) == d(2)
        if d(1) == 3
            score = 0;
            disp("   Double 3 - reset!");
        elseif d(1) == 6
            score = score + 25;
            disp("   Double 6 - 25 points!");
        else
            score = score + 5;
            disp("   Double - 5 points!");
        end
    end
    Die1 = [Die1; d(1)];
    Die2 = [Die2; d(2)];
    Score = [Score; score];
    r = r + 1;
end

Round = (1:r)';
report = table(Round, Die1, Die2, Score);
disp("MATCH REPORT (last five rounds)");
disp(tail(report, 5));
fprintf("Congratulations! Your final score is %d.\n", score);
