clear; clc; rng('shuffle');

score = 0;
round_idx = 1;
println = @(s) fprintf("%s\n", s);

println("Welcome to FIFTY! 6-6 is 25 points, 3-3 resets, other pairs are 5.");

while score < 50
    println("Round " + round_idx + " | Score " + score);
    a = randi(6);
    b = randi(6);
    println("  dice: " + strjoin(string([a, b]), ", "));

    if a == b == 3
        println("  double three, score reset");
        score = 0;
    elseif a == b == 6
        println("  double six, 25 points");
        score = score + 25;
    elseif a == b
        println("  a pair, 5 points");
        score = score + 5;
    else
        println("  no points");
    end
    round_idx = round_idx + 1;
end

println(compose("Congratulations, final score = %d", score));
