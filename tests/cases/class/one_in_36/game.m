clear, clc, rng('shuffle')

GAIN = diag([5 5 0 5 5 25]);
KEEP = ones(6);  KEEP(3,3) = 0;
say  = dictionary(1:6, ["snake eyes, +5" "twos, +5" "threes, reset to 0" ...
                        "fours, +5" "fives, +5" "sixes, +25"]);

disp("Welcome to FIFTY. Doubles only; first to 50.")
fprintf("%6s %5s %5s %6s\n", "Round", "Die1", "Die2", "Score")

trail = 0;
while trail(end) < 50
    [a, b] = ind2sub([6 6], randi(36));
    trail(end+1) = KEEP(a,b)*trail(end) + GAIN(a,b);
    notes = ["-", say(a)];
    fprintf("%6d %5d %5d %6d   %s\n", numel(trail)-1, a, b, trail(end), notes(1 + (a == b)))
end

fprintf("Congratulations! Final score %d, reached in %d rounds.\n", trail(end), numel(trail)-1)

stairs(0:numel(trail)-1, trail, LineWidth=1.5)
yline(50, "--", "goal")
xlabel("round"), ylabel("score"), grid on
