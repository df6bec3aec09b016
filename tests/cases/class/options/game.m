function dice_total(opts)
arguments
    opts.Dice (1,1) double {mustBeInteger, mustBePositive} = 35
    opts.Verbose (1,1) logical = true
end

H = struct('plain', {}, 'bonus', {});
n = opts.Dice;
while n > 0
    faces = discretize(rand(n, 1), linspace(0, 1, 7));
    k = accumarray(faces, 1, [6 1]);
    plain = 2*k(2) + 3*k(3) - k(4);
    H(end+1) = struct('plain', plain, 'bonus', plain*min(k(5), 1));
    n = 2*k(1) + sum(k(2:4));
    if opts.Verbose
        fprintf("round %d: %d + %d bonus, %d dice next\n", numel(H), H(end).plain, H(end).bonus, n);
    end
end
a = sum([H.plain]);
b = sum([H.bonus]);
fprintf("Total score = %d (dice) + %d (doubling) = %d\n", a, b, a + b);
end
