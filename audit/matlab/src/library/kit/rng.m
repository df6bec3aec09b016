function settings = rng(seed, generator)
  % RNG  MATLAB's rng(seed), rng('default'), rng('shuffle') and rng(s) for GNU Octave.
  %   s = rng; s.Seed tells the seed in use.
  if nargout > 0 || nargin == 0
    settings = matlab_stream('settings');
  end
  if nargin == 0
    return
  elseif nargin == 1 && is_generator(seed)
    [seed, generator] = deal(0, seed);
  elseif nargin == 1
    generator = 'twister';
  elseif ~is_generator(generator)
    error('MATLAB:rng:unknownRNGType', 'rng: MATLAB has no such generator');
  end

  if ischar(seed) && strcmpi(seed, 'default')
    seed = 0;
  elseif ischar(seed) && strcmpi(seed, 'shuffle')
    seed = 'shuffle';
  elseif isnumeric(seed) && isscalar(seed) && seed >= 0 && seed < 2^32
    if seed ~= fix(seed)
      matlab_stream('differs', 'a seed that is not a whole number');
    end
    seed = fix(double(seed));
  elseif ~(isstruct(seed) && all(isfield(seed, {'Type', 'Seed', 'State'})))
    error('MATLAB:rng:badSeed', ...
          'rng: the seed must be ''default'', ''shuffle'' or a whole number from 0 to 2^32 - 1');
  end
  if ~any(strcmpi(generator, {'twister', 'mt19937ar'}))
    matlab_stream('differs', ['the generator ''', generator, '''']);
  end
  matlab_stream('seed', seed);
end

function known = is_generator(name)
  known = ischar(name) && any(strcmpi(name, { ...
    'twister', 'simdTwister', 'combRecursive', 'multFibonacci', 'philox', 'threefry', 'pcg', ...
    'xoshiro', 'v4', 'v5uniform', 'v5normal', 'mt19937ar', 'dsfmt19937', 'mrg32k3a', ...
    'mlfg6331_64', 'philox4x32_10', 'threefry4x64_20', 'mcg16807', 'swb2712', 'shr3cong'}));
end
