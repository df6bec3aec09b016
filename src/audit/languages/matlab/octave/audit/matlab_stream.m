function result = matlab_stream(action, value, bounds)
  % MATLAB_STREAM  Deals the auditor's dice to rand.m and randi.m. Seeding changes nothing.
  mlock();  % survives "clear all"
  persistent fractions state
  switch action
    case 'draw'
      if state.draws + value > numel(fractions)
        state.ran_out = true;
        error('audit:stop', 'out of dice');
      end
      result = fractions(state.draws + (1:value));
      state.draws = state.draws + value;
      if nargin == 3
        state.bounds = bounds;
      end
      fputs(stdout, char(30));
    case 'deal'
      fractions = value;
      state = struct('draws', 0, 'bounds', [1, 6], 'ran_out', false);
    case 'state'
      result = state;
    case 'settings'
      result = struct('Type', 'twister', 'Seed', 0, 'State', []);
  end
end
