function quit(varargin)
  % Ends this game, and not Octave.
  error('audit:stop', 'quit');
end
