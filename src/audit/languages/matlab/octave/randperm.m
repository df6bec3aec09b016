function order = randperm(n, varargin)
  % RANDPERM  MATLAB's randperm(n) for GNU Octave.
  if nargin ~= 1
    error('randperm: only randperm(n) has a stand-in; MATLAB draws randperm(n, k) in another way');
  end
  [~, order] = sort(matlab_stream('draw', n)');
end
