function values = rand(varargin)
  % RAND  MATLAB's rand, rand(n) and rand(m, n, ...) for GNU Octave.
  if nargin == 2 && ischar(varargin{1}) && any(strcmp(varargin{1}, {'seed', 'state', 'twister'}))
    matlab_stream('legacy seed');
    return
  end
  values = zeros(varargin{:});
  values(:) = matlab_stream('draw', numel(values));
end
