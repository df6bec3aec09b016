clear all
dice = 35;
total = 0;
points = 0;
while dice > 0
    points = 0; % reset
    ones = 0; fives = 0; sixes = 0;
    for i = 1:dice
        face = randi(6);
        if face == 1
            ones = ones + 1;
        elseif face == 2
            points = points + 2;
        elseif face == 3
            points = points + 3;
        elseif face == 4
            points = points - 1;
        elseif face == 5
            fives = fives + 1;
        else
            sixes = sixes + 1;
        end
    end
    if fives > 0
        points = 2 * points;
    end
    total = total + points;
    dice = dice - fives - sixes + ones;
end
fprintf('Total score: %d\n', total);
