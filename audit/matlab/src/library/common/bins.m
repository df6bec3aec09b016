% Sorting values into bins.

function [counts, edges, bins] = dice_m_histcounts(varargin)
  if dice_has_only_edges(varargin)
    edges = varargin{2};
    normalization = 'count';
  else
    given = dice_form(varargin, ['histcounts(values: real, bins: vector = []; ', ...
      'NumBins: count, BinEdges: vector, BinWidth: number, BinLimits: vector, ', ...
      'BinMethod: "auto"|"scott"|"fd"|"integers"|"sturges"|"sqrt", ', ...
      'Normalization: "count"|"countdensity"|"cumcount"|"probability"|"percentage"|"pdf"|"cdf" = "count")']);
    edges = dice_edges(given);
    normalization = given.Normalization;
  end
  bins = dice_bins(varargin{1}, edges);
  counts = full(sparse(1, bins(:) + 1, 1, 1, numel(edges)))(2:end);
  counts = dice_normalized_counts(counts, double(diff(edges(:)')), numel(bins), normalization);
end

function answer = dice_has_only_edges(values)
  % The commonest form, which a loop may call many times.
  answer = numel(values) == 2 && all(cellfun('isclass', values, 'double') & cellfun('isreal', values)) ...
           && isvector(values{2}) && ~isscalar(values{2});
end

function [counts, bins] = dice_m_histc(values, edges, varargin)
  if nargin > 2 || ~isnumeric(values)
    dice_form([{values, edges}, varargin], 'histc(values: real|text, edges: vector|text, over: count = [])');
  end
  [counts, bins] = histc(values, edges, varargin{:});
  if nargin == 2 && isscalar(values)
    % Octave takes one value for a column.
    counts = counts';
  end
end

function counts = dice_normalized_counts(counts, widths, total, normalization)
  switch normalization
    case 'countdensity'
      counts = counts ./ widths;
    case 'cumcount'
      counts = cumsum(counts);
    case 'probability'
      counts = counts / total;
    case 'percentage'
      counts = 100 * counts / total;
    case 'pdf'
      counts = counts / total ./ widths;
    case 'cdf'
      counts = cumsum(counts / total);
  end
end

function bins = dice_bins(values, edges)
  % 0 for a value in no bin. Only the last bin holds its right edge.
  if numel(edges) < 2 || ~all(edges(1:end - 1) <= edges(2:end))
    dice_refuse('bins whose edges do not rise');
  end
  bins = lookup(double(edges), double(full(values)));
  bins(bins == numel(edges)) = 0;
  bins(values == edges(end)) = numel(edges) - 1;
end

function edges = dice_edges(given)
  rules = {given.bins, given.NumBins, given.BinEdges, given.BinWidth, given.BinMethod};
  [edges, count, limits] = deal(given.BinEdges, double(given.NumBins), double(given.BinLimits(:)'));
  if isscalar(given.bins)
    count = double(given.bins);
  elseif ~isempty(given.bins)
    edges = given.bins;
  end
  if nnz(~cellfun('isempty', rules)) + (~isempty(edges) && ~isempty(limits)) > 1
    dice_refuse('bins that are chosen in two ways at once');
  elseif ~isempty(edges)
    return
  elseif ~all([count, given.BinWidth] > 0) || any(count ~= fix(count)) || ~all(isfinite([count, given.BinWidth, limits])) ...
      || ~any(numel(limits) == [0, 2])
    dice_refuse('this number, width or limit of bins');
  elseif isa(given.values, 'single')
    dice_differs('the choice of bins for values of class single');
  end
  values = double(given.values(isfinite(given.values))(:));
  if isempty(limits)
    edges = dice_open_edges(values, count, double(given.BinWidth), given.BinMethod);
  else
    edges = dice_limited_edges(values(values >= limits(1) & values <= limits(2)), limits(1), limits(2), ...
                               count, double(given.BinWidth), given.BinMethod);
  end
  if numel(edges) > 65537 && isempty(count)
    dice_refuse('more than 65536 bins');
  end
end

function edges = dice_open_edges(values, count, width, method)
  [low, high] = deal(min(values), max(values));
  if isempty(values) && strcmp(method, 'integers')
    edges = [-0.5, 0.5];
  elseif isempty(values)
    edges = (0:[count, 1](1)) * [width, 1](1);
  elseif ~isempty(width)
    edges = dice_covering_edges(width * floor(low / width), high, width, []);
  elseif isempty(count) && dice_bins_by_integers(values, high - low, method)
    edges = round(low) - 0.5:round(high) + 0.5;
  elseif dice_is_constant(values)
    ends = [floor(2 * low - 0.5), ceil(2 * high + 0.5)] / 2;
    edges = dice_even_edges(ends(1), ends(2), [count, 1](1));
  else
    if isempty(count)
      [digit, power] = dice_leading(dice_rough_width(values, high - low, method));
      width = [1, 2, 3, 5, 10](1 + sum(digit >= [1.5, 2.5, 4, 7.5])) * power;
    else
      [digit, power] = dice_leading((high - low) / count);
      width = floor(digit) * power;
    end
    left = min(low, width * floor(low / width));
    if count > 1
      % The roundest width that puts the greatest value in the last bin.
      least = (high - left) / count;
      [~, power] = dice_leading((high - left) / (count - 1) - least);
      width = power * ceil(least / power);
    end
    edges = dice_covering_edges(left, high, width, count);
  end
end

function edges = dice_limited_edges(values, low, high, count, width, method)
  if ~isempty(count)
    edges = dice_even_edges(low, high, count);
  elseif ~isempty(width)
    edges = low:width:high;
    edges(end + (edges(end) < high || isscalar(edges))) = high;
  elseif dice_bins_by_integers(values, high - low, method)
    edges = [low, ceil(low) + 0.5:floor(high) - 0.5, high];
  else
    count = dice_bin_count(numel(values), method);
    if isempty(count) && dice_is_constant(values)
      count = 1;
    elseif isempty(count)
      count = max(1, ceil((high - low) / dice_rough_width(values, max(values) - min(values), method)));
    end
    edges = [low + (0:count - 1) * (high - low) / count, high];
  end
end

function answer = dice_bins_by_integers(values, span, method)
  is_automatic = isempty(method) || strcmp(method, 'auto');
  answer = strcmp(method, 'integers') || (is_automatic && ~isempty(values) && all(values == fix(values)) && span <= 50);
end

function answer = dice_is_constant(values)
  answer = isempty(values) || max(values) - min(values) <= sqrt(eps(max(abs(values))));
end

function count = dice_bin_count(total, method)
  % Empty for a method that chooses a width.
  count = max(1, ceil([1 + log2(total), sqrt(total)](strcmp(method, {'sturges', 'sqrt'}))));
end

function width = dice_rough_width(values, span, method)
  total = numel(values);
  count = dice_bin_count(total, method);
  if ~isempty(count)
    width = span / count;
  elseif strcmp(method, 'fd')
    width = 2 * max(diff(quantile(values, [0.25; 0.75], 1, 5)), span / 10) * total ^ (-1 / 3);
  else
    width = 3.5 * std(values) / total ^ (1 / 3);
  end
end

function [digit, power] = dice_leading(value)
  power = 10 ^ floor(log10(value));
  digit = value / power;
end

function edges = dice_covering_edges(left, high, width, count)
  edges = left + (0:[count, max(1, ceil((high - left) / width))](1)) * width;
  edges(end) = max(edges(end), high);
end

function edges = dice_even_edges(low, high, count)
  edges = [low + (0:count - 1) * ((high - low) / count), high];
end

function [bins, edges] = dice_m_discretize(varargin)
  if dice_has_only_edges(varargin)
    edges = varargin{2};
    bins = dice_bins(varargin{1}, edges);
    bins(bins == 0) = NaN;
    return
  end
  side = '; IncludedEdge: "left"|"right" = "left")';
  [given, which] = dice_form(varargin, ['discretize(values: real, edges: vector, labels: vector|cell = []', side], ...
                             ['discretize(values: real, edges: vector, as: "categorical", labels: cell', side]);
  edges = given.edges;
  if isscalar(edges)
    [~, edges] = dice_m_histcounts(given.values, edges);
  end
  if strcmp(given.IncludedEdge, 'left')
    bins = dice_bins(given.values, edges);
  else
    bins = mod(-dice_bins(-double(given.values), -double(flip(edges))), numel(edges));
  end
  labels = given.labels;
  if isempty(labels)
    labels = 1:numel(edges) - 1;
  end
  if numel(labels) ~= numel(edges) - 1 || (which == 1 && ~isfloat(labels) && ~all(bins(:)))
    dice_refuse('discretize with these values for its bins');
  elseif which == 2
    bins = dice_m_categorical(bins, 1:numel(labels), labels, 'Ordinal', true);
  else
    if isfloat(labels)
      labels(end + 1) = NaN;
    end
    bins = reshape(labels(bins + numel(edges) * ~bins), size(bins));
  end
end

function [counts, centres] = dice_hist(varargin)
  % hist with an output. A value on an edge belongs to the bin below.
  given = dice_form(varargin, 'hist(values: matrix, bins: vector = 10)');
  [values, centres] = deal(double(given.values), double(given.bins));
  finite = values(isfinite(values));
  if isempty(finite) || ~issorted(centres) || (isscalar(centres) && (centres < 1 || centres ~= fix(centres)))
    dice_refuse('hist with no finite value, or with these bins');
  elseif isscalar(centres)
    ends = [min(finite), max(finite)];
    ends = ends + ~diff(ends) * ([-floor(centres / 2), ceil(centres / 2)] - 0.5);
    edges = dice_m_linspace(ends(1), ends(2), centres + 1);
    [centres, edges] = deal(edges(1:end - 1) + (edges(2) - edges(1)) / 2, edges(2:end - 1));
  else
    edges = centres(1:end - 1)(:)' + diff(centres(:)') / 2;
  end
  is_vector = isvector(values);
  if is_vector
    values = values(:);
  end
  values(values == Inf) = realmax();
  counts = histc(values, [-Inf, edges + eps(edges), Inf], 1)(1:end - 1, :);
  if is_vector
    counts = counts';
  else
    centres = centres';
  end
end
