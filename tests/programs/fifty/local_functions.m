% Functions after the script, a pause, a question and an exit.
clear; close all; clc
rng(42, 'twister');
name = input('Your name: ', 's');
score = 0;
while true
    pause(1);
    score = scored(score, throw());
    if score > 49
        disp(['Score = ' num2str(score) ', well played ' name]);
        exit
    end
end

function dice = throw()
    dice = randi([1 6], 1, 2);
end

function score = scored(score, dice)
    switch dice(1) * (diff(dice) == 0)
        case 0
        case 3, score = 0;
        case 6, score = score + 25;
        otherwise, score = score + 5;
    end
end
