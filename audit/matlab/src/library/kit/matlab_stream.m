function result = matlab_stream(action, value, ~)
  % MATLAB_STREAM  The state behind rng.m, rand.m, randi.m, randn.m and randperm.m.
  %   Octave's twister is MATLAB's once it holds the same 624 words.
  mlock();  % survives "clear all", as MATLAB's generator does
  persistent seed chosen told is_legacy
  if isempty(seed)
    seed = start(0);
  end
  switch action
    case 'draw'
      result = builtin('rand', prod(value), 1);
    case 'peek'
      if is_legacy
        % The old syntax gives randn a generator of its own.
        matlab_stream('differs', 'randn after rand(''twister'', ...)');
      end
      result = next_words(value);
    case 'block'
      result = tempered(builtin('rand', 'twister')(1:624));
    case 'settings'
      % Octave counts the words that are left, plus one, and MATLAB those that are used.
      state = builtin('rand', 'twister');
      result = struct('Type', 'twister', 'Seed', uint32(seed), 'State', uint32([state(1:624); 625 - state(625)]));
    case 'seed'
      is_legacy = false;
      if isstruct(value)
        restore(value.State(:));
        seed = double(value.Seed);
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
      if strcmp(value{2}, 'twister') && numel(value) == 3 && isscalar(value{3}) && value{3} == fix(value{3})
        seed = start(value{3}, value{3});
        is_legacy = true;
      else
        matlab_stream('differs', sprintf('%s(''%s'', ...)', value{1:2}));
      end
    case 'differs'
      if ~any(strcmp(value, told))
        told{end + 1} = value;
        fprintf(stderr, 'warning: MATLAB''s numbers for %s are not reproduced; they differ from here on\n', value);
      end
  end
end

function restore(state)
  % A state of doubles is in Octave's own layout, as scripts have saved it from this file too.
  if numel(state) ~= 625 || state(625) > 624 || ~any([state(1) >= 2^31; state(2:624)])
    error('MATLAB:rng:badSettings', 'rng: the twister cannot have this State');
  elseif isa(state, 'double')
    builtin('rand', 'twister', state);
  elseif state(625) > 0
    builtin('rand', 'twister', [double(state(1:624)); 625 - double(state(625))]);
  else
    error('rng: Octave cannot hold a State with no word used');
  end
end

function outputs = next_words(count)
  % The twister's next outputs, which stay to be drawn.
  before = builtin('rand', 'twister');
  words = {before(626 - before(625):624)};
  builtin('rand', 'twister', [before(1:624); 1]);
  for block = 1:ceil((count - numel(words{1})) / 624)
    builtin('rand', 312, 1);
    words{end + 1} = builtin('rand', 'twister')(1:624);
  end
  builtin('rand', 'twister', before);
  outputs = tempered(vertcat(words{:})(1:count));
end

function outputs = tempered(words)
  outputs = uint32(words);
  outputs = bitxor(outputs, bitshift(outputs, -11));
  outputs = bitxor(outputs, bitand(bitshift(outputs, 7), uint32(2636928640)));
  outputs = bitxor(outputs, bitand(bitshift(outputs, 15), uint32(4022730752)));
  outputs = double(bitxor(outputs, bitshift(outputs, -18)));
end

function seed = start(seed, first_word)
  if nargin == 1
    first_word = seed + 5489 * (seed == 0);
  end
  words = zeros(624, 1, 'uint64');
  words(1) = first_word;
  for i = 1:623
    mixed = bitxor(words(i), bitshift(words(i), -30));
    words(i + 1) = bitand(mixed * uint64(1812433253) + uint64(i), uint64(2^32 - 1));
  end
  builtin('rand', 'twister', [double(words); 1]);
end
