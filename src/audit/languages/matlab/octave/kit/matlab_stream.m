function result = matlab_stream(action, value, ~)
  % MATLAB_STREAM  The state behind rng.m, rand.m, randi.m and randperm.m.
  %   Octave's twister is MATLAB's once it holds the same 624 words.
  mlock();  % survives "clear all", as MATLAB's generator does
  persistent seed chosen told
  if isempty(seed)
    seed = start(0);
  end
  switch action
    case 'draw'
      result = builtin('rand', prod(value), 1);
    case 'settings'
      result = struct('Type', 'twister', 'Seed', seed, 'State', builtin('rand', 'twister'));
    case 'seed'
      if isstruct(value)
        seed = value.Seed;
        builtin('rand', 'twister', value.State);
      elseif ~ischar(value)
        seed = start(value);
      elseif isempty(chosen)
        pause(0.011);  % into a new hundredth of a second, so that two shuffles differ
        seed = start(mod(floor(now() * 8640000), 2^31 - 1));
      else
        seed = start(chosen);
        chosen = mod(chosen + 1, 2^32);  % a later shuffle must not repeat these numbers
      end
    case 'choose shuffle'
      seed = start(value);
      chosen = value;
    case 'legacy seed'
      matlab_stream('differs', ['rand(''', value{1}, ''', ...)']);
    case 'differs'
      if ~any(strcmp(value, told))
        told{end + 1} = value;
        fprintf(stderr, 'warning: MATLAB''s numbers for %s are not reproduced; they differ from here on\n', value);
      end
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
