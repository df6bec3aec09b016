function wipeScore()
SCORE = 0;
fprintf('  Double 3! Score is back to %d\n', SCORE);
end
