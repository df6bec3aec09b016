clc; clear;
disp('=== DICEPOCALYPSE ===')
disp('35 dice enter. None leave.')
input('Press Enter if you dare ', 's');

alive = 35;
loot = 0;
wave = 0;
while alive
    wave = wave + 1;
    pts = 0; dead = 0; babies = 0; lucky = false;
    fprintf('\nWave %d, %d dice: ', wave, alive);
    for k = 1:alive
        d = randi(6);
        fprintf('%d ', d);
        switch d
            case 1
                babies = babies + 1;
            case {2, 3}
                pts = pts + d;
            case 4
                pts = pts - 1;
            case 5
                dead = dead + 1;
                lucky = true;
            case 6
                dead = dead + 1;
        end
    end
    fprintf('\n');
    if lucky
        pts = pts + pts;
        disp('HIGH FIVE! Double points!')
    end
    loot = loot + pts;
    alive = alive + babies - dead;
    fprintf('%d fell (RIP), %d spawned, you earned %d.\n', dead, babies, pts);
    pause(0.25)
end
fprintf('\nDrumroll');
for k = 1:3
    fprintf('.'); pause(0.4)
end
fprintf('\nYour final score is %d! Put it on your CV.\n', loot);
load gong.mat
sound(y, Fs)
