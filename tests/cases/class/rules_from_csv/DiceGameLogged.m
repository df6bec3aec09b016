clear; clc;

rules = readtable("scoring.csv");
pool = 35;
total = 0;
entries = strings(0, 1);

while pool > 0
    faces = randi(height(rules), pool, 1);
    gained = sum(rules.Points(faces));
    if any(faces == 5)
        gained = gained * 2;
        note = " (doubled)";
    else
        note = "";
    end
    total = total + gained;
    entries(end+1, 1) = sprintf("Round %d: rolled %d dice, scored %d%s", ...
        numel(entries) + 1, pool, gained, note); %#ok<SAGROW>
    pool = pool + sum(rules.DiceChange(faces));
end

fprintf("%s\n", entries);
fprintf("\nThe player's total score is %d.\n", total);
writelines([entries; "Total: " + total], "last_game.txt");
