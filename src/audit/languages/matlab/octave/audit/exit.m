function exit(varargin)
  % Ends this game, and not Octave.
  error('audit:stop', 'exit');
end
