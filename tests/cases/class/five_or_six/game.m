clear all
clc

dice_left = 35;
total = 0;

while dice_left > 0
    round_total = 0;
    count56 = 0;
    count1 = 0;
    count5 = 0;

    for I = 1:dice_left
        value = randi(6,1);

        if value == 5 || 6
            count56 = count56 + 1;
        end
        if value == 1
            count1 = count1 + 1;
        end
        if value == 5
            count5 = count5 + 1;
        end

        if value == 2
            round_total = round_total + 2;
        elseif value == 3
            round_total = round_total + 3;
        elseif value == 4
            round_total = round_total - 1;
        end
    end

    if count5 > 0
        round_total = round_total*2;
    end

    total = total + round_total;
    dice_left = dice_left - count56 + count1;
    disp(['Score this round: ' int2str(round_total)])
end

disp(['Overall score: ' int2str(total)])
