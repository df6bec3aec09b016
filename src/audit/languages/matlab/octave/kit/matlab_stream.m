function result = matlab_stream(action, value, ~)
  % MATLAB_STREAM  The state behind rng.m, rand.m, randi.m and randperm.m.
  %   Octave's twister is MATLAB's once it holds the same 624 words.
  mlock();  % survives "clear all", as MATLAB's generator does
  persistent seed
  if isempty(seed)
    seed = start(0);
  end
  switch action
    case 'draw'
      result = builtin('rand', value, 1);
    case 'settings'
      result = struct('Type', 'twister', 'Seed', seed, 'State', builtin('rand', 'twister'));
    case 'seed'
      if isstruct(value)
        seed = value.Seed;
        builtin('rand', 'twister', value.State);
      else
        seed = start(chosen_seed(value));
      end
    otherwise
      error('rand: the legacy seeding calls have no stand-in; use rng(seed)');
  end
end

function seed = chosen_seed(request)
  if strcmpi(request, 'default')
    seed = 0;
  elseif strcmpi(request, 'shuffle')
    pause(0.011);  % into a new hundredth of a second, so that two shuffles differ
    seed = mod(floor(now() * 8640000), 2^31 - 1);
  elseif isnumeric(request) && isscalar(request) && request >= 0 && request < 2^32 && request == fix(request)
    seed = double(request);
  else
    error('rng: the seed must be ''default'', ''shuffle'' or a whole number from 0 to 2^32 - 1');
  end
end

function seed = start(seed)
  words = zeros(624, 1, 'uint64');
  words(1) = seed + 5489 * (seed == 0);
  for i = 1:623
    mixed = bitxor(words(i), bitshift(words(i), -30));
    words(i + 1) = bitand(mixed * uint64(1812433253) + uint64(i), uint64(2^32 - 1));
  end
  builtin('rand', 'twister', [double(words); 1]);
end
