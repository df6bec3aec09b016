function answer = input(varargin)
  % The player presses Enter.
  answer = '';
end
