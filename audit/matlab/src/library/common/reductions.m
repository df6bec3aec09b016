% Sums, extremes and their kind, along any dimensions of an array.

function [columns, shaped] = dice_columns(values, over)
  % A column for each slice of the values along the dimensions `over`, which may be 'all', or []
  % for MATLAB's choice. `shaped` puts a column of results for each slice where the slice was.
  sizes = size(values);
  if ischar(over) || (isempty(over) && ~any(sizes))
    over = 1:numel(sizes);
  elseif isempty(over)
    over = [find(sizes ~= 1, 1), 1](1);
  end
  over = sort(double(over(:)'));
  if over(1) < 1 || ~all(diff(over))
    dice_refuse('the dimensions %s', mat2str(over));
  end
  sizes(end + 1:over(end)) = 1;
  kept = 1:numel(sizes);
  kept(over) = [];
  count = prod(sizes(kept));
  columns = reshape(permute(values, [over, kept]), prod(sizes(over)), count);
  shaped = @(results) ipermute(reshape(results(:, 1:count), [rows(results), ones(1, numel(over) - 1), sizes(kept)]), ...
                               [over, kept]);
end

function [columns, shaped, omitted, given] = dice_slices(values, start, words)
  % For a function whose form is `start`, dimensions, and then words about NaN or these `words`.
  given = dice_form(values, [start, ', over: "all"!|whole = [], words...: ', ...
                             '"omitnan"|"includenan"|"omitmissing"|"includemissing"', words, ')']);
  [columns, shaped] = dice_columns(given.values, given.over);
  omitted = isnan(columns) & any(strncmp(given.words, 'omit', 4));
  if any(strcmp(given.words, 'double'))
    columns = double(columns);
  end
end

function results = dice_total(work, neutral, values)
  if numel(values) == 2 && strcmp(values{2}, 'all') && isreal(values{1})
    results = work(values{1}(:));
    return
  elseif numel(values) == 2 && isnumeric(values{2}) && isscalar(values{2})
    results = work(values{:});
    return
  end
  [columns, shaped, omitted, given] = dice_slices(values, [func2str(work), '(values: numeric'], '|"default"|"double"|"native"');
  columns(omitted) = cast(neutral, class(columns));
  results = shaped(work(columns, 1, given.words{strcmp(given.words, 'native')}));
end

function results = dice_o_sum(varargin)
  results = dice_total(@sum, 0, varargin);
end

function results = dice_o_prod(varargin)
  results = dice_total(@prod, 1, varargin);
end

function results = dice_truth(work, values)
  if numel(values) == 2 && strcmp(values{2}, 'all') && isreal(values{1})
    results = work(values{1}(:));
    return
  end
  given = dice_form(values, [func2str(work), '(values: numeric, over: "all"!|whole)']);
  [columns, shaped] = dice_columns(given.values, given.over);
  results = shaped(work(columns, 1));
end

function results = dice_o_all(varargin)
  results = dice_truth(@all, varargin);
end

function results = dice_o_any(varargin)
  results = dice_truth(@any, varargin);
end

function [results, places] = dice_extreme(work, values)
  if numel(values) == 3 && strcmp(values{3}, 'all') && isnumeric(values{1}) && ~isempty(values{1})
    [results, places] = work(values{1}(:), values{2}, 1);
    return
  end
  nan = 'words...: "omitnan"|"includenan"|"omitmissing"|"includemissing"';
  [given, which] = dice_form(values, [func2str(work), '(values: numeric, none: empty, over: "all"!|whole = [], ', nan, '|"linear")'], ...
                             ['(values: numeric, others: numeric, ', nan, ')']);
  includes = any(strncmp(given.words, 'include', 7));
  if which == 2
    [results, places] = deal(work(given.values, given.others), []);
    if includes && isfloat(results)
      results(isnan(given.values) | isnan(given.others)) = NaN;
    end
    return
  end
  [columns, shaped] = dice_columns(given.values, given.over);
  [results, places] = work(columns, [], 1);
  if includes && any(isnan(columns(:)))
    [has_nan, first] = max(isnan(columns), [], 1);
    [results(has_nan), places(has_nan)] = deal(NaN, first(has_nan));
  end
  if numel(given.over) > 1 || any(strcmp(given.words, 'linear'))
    linear = dice_columns(reshape(1:numel(columns), size(given.values)), given.over);
    places(:) = linear(places + rows(columns) * (0:size(places, 2) - 1));
  end
  [results, places] = deal(shaped(results), shaped(places));
end

function [results, places] = dice_o_max(varargin)
  if nargin == 3 && isnumeric(varargin{3}) && isscalar(varargin{3})
    [results, places] = max(varargin{:});
  else
    [results, places] = dice_extreme(@max, varargin);
  end
end

function [results, places] = dice_o_min(varargin)
  if nargin == 3 && isnumeric(varargin{3}) && isscalar(varargin{3})
    [results, places] = min(varargin{:});
  else
    [results, places] = dice_extreme(@min, varargin);
  end
end

function [least, greatest] = dice_o_bounds(values, varargin)
  least = dice_extreme(@min, [{values, []}, varargin]);
  greatest = dice_extreme(@max, [{values, []}, varargin]);
end

function results = dice_o_range(values, varargin)
  results = dice_extreme(@max, [{values, []}, varargin]) - dice_extreme(@min, [{values, []}, varargin]);
end

function results = dice_cumulative(work, neutral, values)
  % `neutral` takes the place of a NaN that is omitted. Where that is NaN, omitting is the default.
  given = dice_form(values, [func2str(work), '(values: numeric, over: count = [], words...: ', ...
                             '"forward"|"reverse"|"omitnan"|"includenan"|"omitmissing"|"includemissing")']);
  [columns, shaped] = dice_columns(given.values, given.over);
  order = 1:rows(columns);
  if any(strcmp(given.words, 'reverse'))
    order = flip(order);
  end
  columns = columns(order, :);
  if isfloat(columns) && any(strncmp(given.words, 'omit', 4))
    columns(isnan(columns)) = neutral;
  end
  results = work(columns, 1);
  if isinteger(columns) && ~isnan(neutral)
    exact = work(double(columns), 1);
    results = cast(exact, class(columns));
    if any(double(results(:)) ~= exact(:) | abs(exact(:)) > flintmax())
      dice_refuse('%s of integers that overflows', func2str(work));
    end
  elseif isfloat(columns) && any(strncmp(given.words, 'include', 7))
    results(cumsum(isnan(columns), 1) > 0) = NaN;
  end
  results = shaped(results(order, :));
end

function results = dice_m_cumsum(varargin)
  if nargin == 1 && ~isinteger(varargin{1})
    results = cumsum(varargin{1});
    return
  end
  results = dice_cumulative(@cumsum, 0, varargin);
end

function results = dice_o_cumprod(varargin)
  results = dice_cumulative(@cumprod, 1, varargin);
end

function results = dice_o_cummax(varargin)
  results = dice_cumulative(@cummax, NaN, varargin);
end

function results = dice_o_cummin(varargin)
  results = dice_cumulative(@cummin, NaN, varargin);
end

function results = dice_moving(name, values)
  % Octave 7 takes 'omitnan' here, and ignores it.
  given = dice_form(values, [name, '(values: real, numbers...: real; Endpoints: "shrink"|"discard"|"fill"|number = "shrink")']);
  results = feval(name, given.values, given.numbers{:}, 'Endpoints', given.Endpoints);
end

function results = dice_o_movmax(varargin)
  results = dice_moving('movmax', varargin);
end

function results = dice_o_movmean(varargin)
  results = dice_moving('movmean', varargin);
end

function results = dice_o_movmedian(varargin)
  results = dice_moving('movmedian', varargin);
end

function results = dice_o_movmin(varargin)
  results = dice_moving('movmin', varargin);
end

function results = dice_o_movstd(varargin)
  results = dice_moving('movstd', varargin);
end

function results = dice_o_movsum(varargin)
  results = dice_moving('movsum', varargin);
end

function results = dice_o_movvar(varargin)
  results = dice_moving('movvar', varargin);
end
