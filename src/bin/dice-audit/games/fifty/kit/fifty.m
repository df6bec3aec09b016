% FIFTY, for one player. Replace these lines with the header that step 2 asks for.
%
% Play it:   dice-audit play fifty.m
% Check it:  dice-audit run fifty fifty.m --verbose

% Steps 3 to 6: get ready.


% Step 7: greet the player.


% Steps 8 to 16: play the rounds.


% Step 17: end the game.

