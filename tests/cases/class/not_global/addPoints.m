function addPoints(p)
global SCORE
SCORE = SCORE + p;
fprintf('  Doubles! +%d\n', p);
end
