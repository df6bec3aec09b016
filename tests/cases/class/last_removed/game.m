clear all
dice_left = 35;
total_score = 0;
rounds = 0;
while dice_left > 0
    rounds = rounds + 1;
    round_score = 0; removed = 0; added = 0; had_five = false;
    for I = 1:dice_left
        face = ceil(rand*6);
        switch face
            case 1
                added = added + 1;
            case 2
                round_score = round_score + 2;
            case 3
                round_score = round_score + 3;
            case 4
                round_score = round_score - 1;
            case {5, 6}
                removed = removed + 1;
                had_five = (face == 5);
        end
    end
    if had_five
        round_score = round_score*2;
    end
    total_score = total_score + round_score;
    dice_left = dice_left - removed + added;
    disp("Round " + rounds + " scored " + round_score + ", " + dice_left + " dice left")
end
disp("Your total is " + total_score)
