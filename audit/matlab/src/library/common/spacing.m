% Evenly spaced numbers, with the same last bits as MATLAB's.

function values = dice_range(first, step, last)
  % first:step:last. MATLAB works inward from both ends, except in the head of a for loop.
  values = first:step:last;
  if ~isa(values, 'double') || numel(values) < 2 || step == fix(step)
    return
  end
  slack = 2 * eps() * max(abs([first, last]));
  steps = round((last - first) / step);
  steps = steps - (sign(step) * (first + steps * step - last) > slack);
  if sign(step) * (first + steps * step - last) <= -slack
    last = first + steps * step;
  end
  offsets = ([0:ceil(steps / 2) - 1]) * step;
  middle = repmat((first + last) / 2, 1, 1 - mod(steps, 2));
  values = [first + offsets, middle, last - offsets(end:-1:1)];
end

function values = dice_m_linspace(varargin)
  given = dice_form(varargin, 'linspace(first: numeric, last: numeric, count: number = 100)');
  [first, last, steps] = deal(given.first, given.last, floor(double(given.count)) - 1);
  if ~isscalar(first) || ~isscalar(last)
    error('MATLAB:linspace:scalarInputs', 'linspace: its ends must be single values');
  elseif steps < 1
    values = repmat(last, 1, steps + 1);
    return
  elseif first == -last
    values = [-steps:2:steps] * (last / steps);
  else
    values = first + [0:steps] * (last - first) / steps;
  end
  values([1, end]) = [first, last];
end
