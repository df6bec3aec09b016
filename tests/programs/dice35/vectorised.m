function total = vectorised()
% A function file that rolls a whole round at once.
rng shuffle
worth = [0 2 3 -1 0 0];
scores = [];
n = 35;
while n
    r = randi([1 6], 1, n);
    scores(end + 1) = sum(worth(r)) * (1 + any(r == 5));
    n = nnz(r < 5) + nnz(r == 1);
end
total = sum(scores);
fprintf('You scored %.1f over %d rounds; your best was %d.\n', total, numel(scores), max(scores));
end
