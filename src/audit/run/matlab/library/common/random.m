% The random calls that are built on the kit's.

function order = dice_m_randperm(varargin)
  dice_sampling();
  order = dice_sampled(dice_kit_randperm(varargin{:}), varargin{1});
end

function values = dice_m_normrnd(mu, sigma, varargin)
  if nargin == 2
    varargin = {size(mu + sigma)};
  end
  values = dice_m_randn(varargin{:}) .* sigma + mu;
end

function values = dice_m_unifrnd(low, high, varargin)
  dice_stream('differs', 'unifrnd');
  values = low + (high - low) .* dice_m_rand(varargin{:});
end

function values = dice_m_unidrnd(n, varargin)
  if nargin == 1
    varargin = {size(n)};
  end
  values = dice_made(ceil(n .* dice_m_rand(varargin{:})));
end

function values = dice_m_randsample(population, k, replace, weights)
  if isobject(population)
    error('randsample from a stream of its own has no stand-in');
  end
  counted = isscalar(population) && isnumeric(population);
  if counted
    population = (1:population)';
  end
  n = numel(population);
  if nargin == 4
    values = dice_made(population(dice_weighted(weights, k)));
  elseif nargin == 3 && replace
    values = dice_made(population(dice_m_randi(n, k, 1)));
  else
    if k > 1 || n < 4
      dice_stream('differs', 'randsample without replacement');
    end
    dice_sampling();
    values = dice_sampled(population(dice_kit_randperm(n, k)'), population);
  end
end

function counts = dice_m_mnrnd(n, chances)
  counts = sum(dice_made(dice_weighted(chances, n)) == 1:numel(chances), 1);
end

function [values, places] = dice_m_datasample(data, k, varargin)
  along = max([1, find(size(data) > 1, 1)]);
  if ~isempty(varargin) && isnumeric(varargin{1})
    [along, varargin] = deal(varargin{1}, varargin(2:end));
  end
  options = dice_options(struct('Replace', true, 'Weights', []), varargin);
  if ~isempty(options.Weights)
    places = dice_weighted(options.Weights, k)';
  elseif options.Replace
    places = dice_m_randi(size(data, along), 1, k);
  else
    dice_sampling();
    places = dice_kit_randperm(size(data, along), k);
  end
  index = {':', ':'};
  index{along} = places;
  if options.Replace || ~isempty(options.Weights)
    values = dice_made(data(index{:}));
  else
    values = dice_sampled(data(index{:}), data);
  end
end

function places = dice_weighted(weights, k)
  dice_stream('differs', 'sampling with weights');
  edges = cumsum(weights(:)') / sum(weights);
  places = 1 + sum(dice_m_rand(k, 1) > edges(1:end - 1), 2);
end

classdef dice_m_RandStream < handle
  % A stream of its own, which takes the global one's place for the length of a call.
  properties
    Type
    Seed
    settings
  end
  methods
    function stream = dice_m_RandStream(type, varargin)
      options = dice_options(struct('Seed', 0), varargin);
      if numfields(options) > 1
        dice_stream('differs', 'a RandStream with options');
      end
      stream.Type = type;
      reset(stream, options.Seed);
    end
    function reset(stream, seed)
      if nargin == 1
        seed = stream.Seed;
      end
      outer = dice_m_rng(seed, stream.Type);
      stream.settings = dice_stream('settings');
      dice_stream('seed', outer, 'swap');
      stream.Seed = stream.settings.Seed;
    end
    function values = drawn(stream, draw, arguments)
      outer = dice_stream('settings');
      dice_stream('seed', stream.settings, 'swap');
      values = draw(arguments{:});
      stream.settings = dice_stream('settings');
      dice_stream('seed', outer, 'swap');
    end
    function values = dice_m_rand(stream, varargin)
      values = drawn(stream, @(varargin) dice_m_rand(varargin{:}), varargin);
    end
    function values = dice_m_randi(stream, varargin)
      values = drawn(stream, @(varargin) dice_m_randi(varargin{:}), varargin);
    end
    function values = dice_m_randn(stream, varargin)
      values = drawn(stream, @(varargin) dice_m_randn(varargin{:}), varargin);
    end
    function values = dice_m_randperm(stream, varargin)
      values = drawn(stream, @(varargin) dice_m_randperm(varargin{:}), varargin);
    end
  end
  methods (Static)
    function setGlobalStream(stream)
      dice_stream('seed', stream.settings);
    end
  end
end
