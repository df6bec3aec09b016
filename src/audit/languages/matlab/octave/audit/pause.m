function pause(varargin)
  % Nobody is watching.
end
