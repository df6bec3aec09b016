% Averages and spreads. Octave's own differ between its versions, above all for empty arrays and integers.

function means = dice_m_mean(values, varargin)
  if nargin == 1 && (isfloat(values) || islogical(values)) && ~isempty(values)
    means = sum(values);
    means = means / (numel(values) / numel(means));
    return
  elseif nargin == 2 && isfloat(values) && ~isempty(values) && isnumeric(varargin{1}) && isscalar(varargin{1})
    means = sum(values, varargin{1}) / size(values, varargin{1});
    return
  end
  [columns, shaped, omitted, given] = dice_slices([{values}, varargin], 'mean(values: numeric|text', '|"default"|"double"|"native"');
  means = shaped(dice_means(columns, omitted));
  if isinteger(columns) && any(strcmp(given.words, 'native'))
    means = cast(means, class(columns));
  end
end

function means = dice_means(columns, omitted)
  if isfloat(columns)
    columns(omitted) = 0;
  end
  means = sum(columns, 1) ./ sum(~omitted, 1);
end

function means = dice_m_nanmean(varargin)
  [columns, shaped] = dice_slices(varargin, 'nanmean(values: numeric', '');
  means = shaped(dice_means(columns, isnan(columns)));
end

function roots = dice_m_rms(varargin)
  [columns, shaped, omitted] = dice_slices(varargin, 'rms(values: numeric', '');
  if isinteger(columns)
    columns = double(columns);
  end
  roots = shaped(sqrt(dice_means(abs(columns) .^ 2, omitted)));
end

function medians = dice_m_median(values, varargin)
  if nargin == 1 && isfloat(values) && isvector(values) && ~isempty(values) && ~any(isnan(values))
    sorted = sort(values);
    medians = (sorted(floor((end + 1) / 2)) + sorted(ceil((end + 1) / 2))) / 2;
    return
  end
  [columns, shaped, omitted] = dice_slices([{values}, varargin], 'median(values: real', '');
  if isempty(columns) && ~isfloat(columns)
    dice_refuse('the median of an empty %s array', class(columns));
  end
  % A row of NaN on top is the middle of a column with no values.
  sorted = [NaN(1, size(columns, 2)); sort(double(columns), 1)];
  counts = sum(~omitted, 1);
  starts = 1 + rows(sorted) * (0:size(columns, 2) - 1);
  medians = (sorted(starts + ceil(counts / 2)) + sorted(starts + floor(counts / 2) + (counts > 0))) / 2;
  medians(any(isnan(columns) & ~omitted, 1)) = NaN;
  medians = shaped(cast(medians, class(columns)));
end

function [modes, counts, ties] = dice_m_mode(values, varargin)
  if nargin == 1 && nargout < 2 && isnumeric(values) && ~isempty(values)
    modes = mode(values);
    return
  end
  given = dice_form([{values}, varargin], 'mode(values: real|text, over: "all"!|whole = [])');
  [columns, shaped] = dice_columns(values, given.over);
  if isempty(columns) && (~isfloat(columns) || nargout > 2)
    dice_refuse('this mode of an empty %s array', class(columns));
  end
  [modes, counts, ties] = mode([double(columns); NaN(isempty(columns), size(columns, 2))], 1);
  counts(isnan(modes)) = 0;
  ties = cellfun(@(tied) cast(tied(~isnan(tied) | (1:numel(tied))' == 1), class(values)), ties, 'UniformOutput', false);
  [modes, counts, ties] = deal(shaped(cast(modes, class(values))), shaped(counts), shaped(ties));
end

function [variances, means] = dice_variances(name, values)
  if isscalar(values) && isfloat(values{1}) && numel(values{1}) > 1
    means = sum(values{1});
    count = numel(values{1}) / numel(means);
    means = means / count;
    variances = sumsq(values{1} - means) / (count - 1);
    return
  end
  [columns, shaped, omitted, given] = dice_slices(values, [name, '(values: numeric, weights: double = 0'], '');
  weights = given.weights(:);
  is_flag = isempty(weights) || isequal(weights, 0) || isequal(weights, 1);
  if isinteger(columns) || (~is_flag && (numel(weights) ~= rows(columns) || any(weights < 0)))
    dice_refuse('%s of integers, or with these weights', name);
  end
  shares = double(~omitted);
  if ~is_flag
    shares = shares .* weights;
  end
  columns(omitted) = false;
  totals = sum(shares, 1);
  means = sum(shares .* columns, 1) ./ totals;
  is_sample = is_flag && ~any(weights);
  variances = shaped(sum(shares .* abs(columns - means) .^ 2, 1) ./ (totals - (is_sample & totals > 1)));
  means = shaped(means);
end

function [variances, means] = dice_m_var(varargin)
  [variances, means] = dice_variances('var', varargin);
end

function [deviations, means] = dice_m_std(varargin)
  [variances, means] = dice_variances('std', varargin);
  deviations = sqrt(variances);
end

function deviations = dice_m_nanstd(varargin)
  deviations = sqrt(dice_variances('nanstd', [varargin, {'omitnan'}]));
end

function results = dice_quantiles(name, whole, values)
  % `whole` is the number that stands for all of the values: 1 or 100.
  given = dice_form(values, [name, '(values: real, shares: vector, over: "all"!|whole = []; Method: "exact"|"midpoint")']);
  shares = double(given.shares) / whole;
  if whole == 1 && isscalar(shares) && shares > 1 && shares == fix(shares)
    shares = (1:shares) / (shares + 1);
  elseif ~all(shares >= 0 & shares <= 1) || ~isfloat(given.values)
    dice_refuse('%s of %s values at %s', name, class(given.values), dice_argument(given.shares));
  end
  [columns, shaped] = dice_columns(given.values, given.over);
  results = shaped(quantile([columns; NaN(2, size(columns, 2))], shares(:), 1, 5));
  if isempty(given.over) && size(columns, 2) == 1
    results = reshape(results, size(shares));
  end
end

function results = dice_m_quantile(varargin)
  results = dice_quantiles('quantile', 1, varargin);
end

function results = dice_m_prctile(varargin)
  results = dice_quantiles('prctile', 100, varargin);
end

function covariances = dice_m_cov(varargin)
  nan = 'nan: "includenan"|"omitrows" = "includenan")';
  [given, which] = dice_form(varargin, ['cov(values: numeric, by_count: flag = 0, ', nan], ...
                             ['cov(values: numeric, others: numeric, by_count: flag = 0, ', nan]);
  values = given.values;
  if isinteger(values) || ~ismatrix(values) || (which == 2 && (isinteger(given.others) || numel(values) ~= numel(given.others)))
    dice_refuse('cov of these arrays');
  elseif which == 2
    values = [values(:), given.others(:)];
  elseif isrow(values) || ~any(size(values))
    values = values(:);
  end
  if strcmp(given.nan, 'omitrows')
    values = values(~any(isnan(values), 2), :);
  end
  count = rows(values);
  values = values - sum(values, 1) / count;
  covariances = values' * values / (count - (~given.by_count && count > 1));
end

function [correlations, chances] = dice_m_corr(varargin)
  given = dice_form(varargin, 'corr(values: matrix, others: matrix = []; Type: "Pearson"|"Spearman" = "Pearson")');
  sides = {given.values, given.others}([1, 2 - isempty(given.others)]);
  count = rows(given.values);
  by_ranks = strcmp(given.Type, 'Spearman');
  if count < 2 || rows(sides{2}) ~= count || (by_ranks && (nargout > 1 || any(isnan([sides{:}](:)))))
    dice_refuse('this form of corr');
  end
  for i = 1:2
    side = double(sides{i});
    if by_ranks
      side = ranks(side, 1);
    end
    side = side - sum(side, 1) / count;
    sides{i} = side ./ sqrt(sumsq(side, 1));
  end
  correlations = sides{1}' * sides{2};
  is_known = ~isnan(correlations);
  is_own = isempty(given.others) & eye(size(correlations)) & is_known;
  is_perfect = is_own | abs(correlations) > 1;
  correlations(is_perfect) = sign(correlations(is_perfect));
  if nargout > 1
    chances = correlations;
    chances(is_known) = betainc(1 - correlations(is_known) .^ 2, (count - 2) / 2, 0.5);
    chances(is_own) = 1;
  end
end

function results = dice_m_normalize(varargin)
  start = 'normalize(values: double, over: count = [], method: ';
  given = dice_form(varargin, [start, '"zscore"|"center"|"scale" = "zscore")'], ...
                    [start, '"norm", power: number = 2)'], [start, '"range", limits: vector = [0 1])']);
  [columns, shaped] = dice_columns(given.values, given.over);
  switch given.method
    case 'norm'
      known = columns;
      known(isnan(known)) = 0;
      columns = columns ./ vecnorm(known, given.power, 1);
    case 'range'
      least = min(columns, [], 1);
      spans = max(columns, [], 1) - least;
      columns = given.limits(1) + diff(given.limits) * (columns - least) ./ (spans + (spans == 0));
    otherwise
      [deviations, means] = dice_m_std(columns, 0, 1, 'omitnan');
      columns = (columns - means * ~strcmp(given.method, 'scale')) ./ deviations .^ ~strcmp(given.method, 'center');
  end
  results = shaped(columns);
end

function results = dice_without_nan(name, values)
  % MATLAB omits NaN from these, and Octave may not.
  given = dice_form(values, [name, '(values: double, kind: flag|empty = [], over: count = [])']);
  if any(isnan(given.values(:)))
    dice_refuse('%s of values with NaN among them', name);
  end
  results = feval(name, values{:});
end

function results = dice_m_kurtosis(varargin)
  results = dice_without_nan('kurtosis', varargin);
end

function results = dice_m_mad(varargin)
  results = dice_without_nan('mad', varargin);
end

function results = dice_m_skewness(varargin)
  results = dice_without_nan('skewness', varargin);
end

function results = dice_m_moment(varargin)
  % MATLAB's is the central moment.
  given = dice_form(varargin, 'moment(values: double, order: count, over: "all"!|whole = [])');
  [columns, shaped] = dice_columns(given.values, given.over);
  results = shaped(sum((columns - sum(columns, 1) / rows(columns)) .^ given.order, 1) / rows(columns));
end

function [sums, lags] = dice_lagged(name, values, centred)
  given = dice_form(values, [name, '(x: vector, y: vector = [], most: count = [], ', ...
                             'scale: "none"|"biased"|"unbiased"|"normalized"|"coeff" = "none")']);
  if isscalar(given.y) && isempty(given.most)
    [given.y, given.most] = deal([], given.y);
  end
  sides = {given.x, given.y}([1, 2 - isempty(given.y)]);
  count = max(cellfun('numel', sides));
  if numel(sides{1}) ~= numel(sides{2}) && ~strcmp(given.scale, 'none')
    dice_refuse('a scaled %s of vectors of two lengths', name);
  end
  sides = cellfun(@(side) postpad(centred(double(side(:))), count, 0, 1), sides, 'UniformOutput', false);
  most = [given.most, count - 1](1);
  lags = -most:most;
  sums = [0; fftconv(sides{1}, flipud(sides{2}))(:)](1 + (abs(lags') < count) .* (count + lags'));
  switch given.scale
    case 'biased'
      sums = sums / count;
    case 'unbiased'
      sums = sums ./ max(1, count - abs(lags'));
    case {'normalized', 'coeff'}
      sums = sums / sqrt(sumsq(sides{1}) * sumsq(sides{2}));
  end
  if isrow(given.x)
    sums = sums';
  end
end

function [sums, lags] = dice_m_xcorr(varargin)
  [sums, lags] = dice_lagged('xcorr', varargin, @(values) values);
end

function [sums, lags] = dice_m_xcov(varargin)
  [sums, lags] = dice_lagged('xcov', varargin, @(values) values - mean(values));
end
