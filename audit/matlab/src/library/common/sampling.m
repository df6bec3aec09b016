% The Statistics Toolbox's sampling from a population.

function values = dice_m_randsample(varargin)
  if dice_has_stream(varargin)
    values = dice_from_stream(@dice_m_randsample, varargin);
    return
  elseif nargin == 4 && numel(varargin{1}) > 1 && isrow(varargin{1}) && isequal([varargin{2:3}], [1, 1]) && isrow(varargin{4})
    % One weighted step of a walk, where reading a form would cost more than the draw.
    values = dice_made(varargin{1}(dice_weighted(varargin{4}, numel(varargin{1}), 1)));
    return
  end
  given = dice_form(varargin, 'randsample(population: any, k: count, replace: flag = false, weights: vector = [])');
  [population, k] = deal(given.population, double(given.k));
  if isscalar(population) && isnumeric(population) && population >= 0 && population == fix(population)
    population = (1:population)';
  end
  n = numel(population);
  if ~isvector(population) || (~given.replace && ~isempty(given.weights))
    dice_refuse('randsample from a matrix, or with weights and no replacement');
  elseif ~isempty(given.weights)
    values = dice_made(population(dice_weighted(given.weights, n, k)));
  elseif given.replace
    values = dice_made(population(dice_m_randi(n, k, 1)));
  elseif k > n
    error('MATLAB:randsample:SampleTooLarge', 'randsample: it cannot take %d of %d without replacement', k, n);
  else
    dice_sampling();
    values = dice_sampled(population(dice_distinct(n, k)'), population);
  end
end

function [values, places] = dice_m_datasample(varargin)
  if dice_has_stream(varargin)
    [values, places] = dice_from_stream(@dice_m_datasample, varargin);
    return
  end
  given = dice_form(varargin, 'datasample(data: any, k: count, along: count = []; Replace: flag = true, Weights: vector)');
  [data, k] = deal(given.data, double(given.k));
  along = [given.along, find(size(data) ~= 1 | isobject(data), 1), 1](1);
  n = size(data, along);
  if ~given.Replace && ~isempty(given.Weights)
    dice_stream('differs', 'sampling with weights and no replacement');
    [~, order] = sort(log(dice_m_rand(1, n)) ./ given.Weights(:)', 'descend');
    places = order(1:k);
  elseif ~isempty(given.Weights)
    places = dice_weighted(given.Weights, n, k)';
  elseif given.Replace
    places = dice_m_randi(n, 1, k);
  else
    dice_sampling();
    places = dice_kit_randperm(n, k);
  end
  index = repmat({':'}, 1, max(numel(size(data)), along));
  index{along} = places;
  if given.Replace || ~isempty(given.Weights)
    values = dice_made(data(index{:}));
  else
    values = dice_sampled(data(index{:}), data);
  end
end

function counts = dice_m_mnrnd(varargin)
  given = dice_form(varargin, 'mnrnd(n: count, chances: vector, m: count = 1)');
  dice_stream('differs', 'mnrnd');
  kinds = numel(given.chances);
  counts = zeros(given.m, kinds);
  for row = 1:given.m
    counts(row, :) = sum(dice_made(dice_weighted(given.chances, kinds, given.n)) == 1:kinds, 1);
  end
  counts = dice_nan_unless(abs(sum(given.chances) - 1) < kinds * eps(), counts);
end

function places = dice_weighted(weights, n, k)
  if numel(weights) ~= n || ~all(weights >= 0) || ~any(weights)
    dice_refuse('weights that are negative, all zero, or not one for each item');
  end
  edges = cumsum(double(weights(:)) / sum(weights));
  places = 1 + lookup(edges(1:end - 1), dice_m_rand(k, 1));
end
