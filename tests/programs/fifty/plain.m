clear all; clc;
rng('shuffle');
points = 0;
turns = 0;
disp('Reach 50 points. Double 6 is worth 25.');
while points < 50
    turns = turns + 1;
    a = randi(6);
    b = randi(6);
    fprintf('Turn %d: %d and %d\n', turns, a, b);
    if a ~= b
        points = points + 0;
    elseif a == 3
        points = 0; % wiped
    elseif a == 6
        points = points + 25;
    else
        points = points + 5;
    end
end
fprintf('Well done: %d points in %d turns.\n', points, turns);
