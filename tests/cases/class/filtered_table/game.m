clc; clear;
rng('shuffle');

fprintf('Game started %s\n', string(datetime('now', 'Format', 'dd-MMM-yyyy HH:mm')));
fprintf('Welcome to FIFTY. Score with doubles and reach 50 to win.\n\n');

score = 0;
roundNo = 1;
record = zeros(0, 4);

while ~(score >= 50)
    pair = [randi(6), randi(6)];
    fprintf('Round %d: score is %d, dice are %s\n', roundNo, score, strjoin(string(pair), " and "));

    if pair(1) == pair(2)
        if ismember(pair(1), [1 2 4 5])
            score = score + 5;
            fprintf('\tThat double adds 5.\n');
        elseif pair(1) == 6
            score = score + 25;
            fprintf('\tDouble six adds 25.\n');
        else
            score = 0;
            fprintf('\tDouble three clears the score.\n');
        end
    end

    record(roundNo, :) = [roundNo, pair, score];
    roundNo = roundNo + 1;
end

T = array2table(record, 'VariableNames', {'Round', 'Die1', 'Die2', 'Score'});
fprintf('\nRounds with doubles:\n');
disp(T(T.Die1 == T.Die2, :))
fprintf('Congratulations, you have won. Final score: %d\n', T.Score(end));
