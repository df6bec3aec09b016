% The game with 35 dice. Put your name here, and follow the handout's skeleton.
%
% Play it:   dice-audit play dice35.m
% Check it:  dice-audit run dice35 dice35.m --verbose

% Get ready.


% Play the rounds.


% Show the result.

