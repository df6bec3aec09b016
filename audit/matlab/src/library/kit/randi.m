function values = randi(bounds, varargin)
  % RANDI  MATLAB's randi(high, ...) and randi([low high], ...) for GNU Octave.
  bounds = double(bounds);
  given = numel(bounds);
  if given == 1
    bounds = [1, bounds];
  end
  if given < 1 || given > 2 || any(bounds ~= fix(bounds)) || bounds(1) > bounds(2)
    error('MATLAB:randi:invalidLimits', ...
          'randi: the first argument must be HIGH or [LOW HIGH], whole numbers with LOW <= HIGH');
  end
  values = zeros(varargin{:});
  values(:) = bounds(1) + floor(matlab_stream('draw', size(values), bounds) * (bounds(2) - bounds(1) + 1));
end
