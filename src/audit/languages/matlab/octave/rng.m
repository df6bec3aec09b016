function settings = rng(seed, generator)
  % RNG  MATLAB's rng(seed), rng('default') and rng('shuffle') for GNU Octave.
  %   s = rng; s.Seed tells the seed in use.
  if nargin == 2 && ~strcmpi(generator, 'twister')
    error('rng: only the ''twister'' generator has a stand-in');
  end
  if nargout > 0 || nargin == 0
    settings = matlab_stream('settings');
  end
  if nargin > 0
    matlab_stream('seed', seed);
  end
end
