function values = rand(varargin)
  % RAND  MATLAB's rand, rand(n) and rand(m, n, ...) for GNU Octave.
  if nargin > 0 && ischar(varargin{1}) && any(strcmp(varargin{1}, {'seed', 'state', 'twister'}))
    matlab_stream('legacy seed', [{'rand'}, varargin]);
    return
  end
  values = zeros(varargin{:});
  if isa(values, 'single')
    matlab_stream('differs', 'rand(..., ''single'')');
  end
  values(:) = matlab_stream('draw', size(values));
end
