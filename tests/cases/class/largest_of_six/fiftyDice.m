clear; clc; rng('shuffle');
fprintf('Welcome to FIFTY!\n');
rules = readmatrix('payouts.csv');   % columns: face, keep old score?, points

sc = 0;
rnd = 0;
while sc < 50
    a = 0; b = -1;
    while a ~= b
        rnd = rnd + 1;
        [~, a] = max(rand(1,6));
        [~, b] = max(rand(1,6));
        fprintf('#%d  score=%d  dice=(%d,%d)\n', rnd, sc, a, b);
    end
    row = rules(rules(:,1) == a, :);
    sc = sc*row(2) + row(3);
    fprintf('    double %d!\n', a);
end

fprintf('\nCongratulations\n');
fprintf('+--------+-------------+\n');
fprintf('| Rounds | Final score |\n');
fprintf('+--------+-------------+\n');
fprintf('| %6d | %11d |\n', rnd, sc);
fprintf('+--------+-------------+\n');
