% rand, randi, randn and randperm. Their numbers come from dice_stream and dice_m_randn, which a
% played run and a watched run each define. Plain sizes take a short way, since games draw in loops.

function values = dice_m_rand(varargin)
  if nargin == 0
    values = dice_stream('draw', 1);
  elseif all(cellfun('isclass', varargin, 'double'))
    values = zeros(varargin{:});
    values(:) = dice_stream('draw', size(values));
  elseif ischar(varargin{1}) && any(strcmp(varargin{1}, {'seed', 'state', 'twister'}))
    dice_legacy_seed('rand', varargin);
  else
    values = dice_fractions('rand', @dice_m_rand, varargin);
  end
end

function values = dice_fractions(name, draw, values)
  % rand or randn, with more than sizes.
  if dice_has_stream(values)
    values = dice_from_stream(draw, values);
    return
  end
  given = dice_form(values, [name, '(sizes...: whole, type: "double"!|"single"! = []; like: real)']);
  is_single = strcmp(given.type, 'single') || isa(given.like, 'single');
  if is_single
    dice_stream('differs', [name, '(..., ''single'')']);
  elseif ~isa(given.like, 'double') || issparse(given.like)
    dice_refuse('%s(..., ''like'', %s)', name, dice_argument(given.like));
  end
  values = draw(size(zeros(given.sizes{:})));
  if is_single
    values = single(values);
  end
end

function values = dice_m_randi(bounds, varargin)
  is_one = isempty(varargin);
  if ~isa(bounds, 'double') || ~(is_one || all(cellfun('isclass', varargin, 'double')))
    values = dice_typed_randi([{bounds}, varargin]);
    return
  end
  % Each function that a check calls costs microseconds, so a die's own bounds are not checked.
  switch bounds
    case {6, [1, 6]}
      bounds = [1, 6];
    otherwise
      bounds = dice_bounds(bounds);
  end
  span = bounds(2) - bounds(1) + 1;
  if is_one
    values = bounds(1) + floor(dice_stream('draw', 1, bounds) * span);
  else
    values = zeros(varargin{:});
    values(:) = bounds(1) + floor(dice_stream('draw', size(values), bounds) * span);
  end
end

function bounds = dice_bounds(bounds)
  if isscalar(bounds)
    bounds = [1, bounds];
  end
  if numel(bounds) ~= 2 || any(bounds ~= fix(bounds)) || bounds(1) > bounds(2)
    error('MATLAB:randi:invalidLimits', ...
          'randi: the first argument must be HIGH or [LOW HIGH], whole numbers with LOW <= HIGH');
  elseif bounds(2) - bounds(1) >= 9007199254740992
    dice_refuse('randi over more than 2^53 values');
  end
end

function values = dice_typed_randi(values)
  if dice_has_stream(values)
    values = dice_from_stream(@dice_m_randi, values);
    return
  end
  given = dice_form(values, ['randi(bounds: real, sizes...: whole, type: "double"!|"single"!|"logical"!|', ...
                             '"int8"!|"uint8"!|"int16"!|"uint16"!|"int32"!|"uint32"! = []; like: real)']);
  if isempty(given.type)
    given.type = class(given.like);
  end
  bounds = double(given.bounds);
  if any(double(cast(bounds, given.type)) ~= bounds) || issparse(given.like)
    dice_refuse('randi of a type that cannot hold its bounds');
  end
  values = cast(dice_m_randi(bounds, size(zeros(given.sizes{:}))), given.type);
end

function order = dice_m_randperm(varargin)
  if dice_has_stream(varargin)
    order = dice_from_stream(@dice_m_randperm, varargin);
    return
  elseif nargin == 0 || nargin > 2 || ~all(cellfun('isclass', varargin, 'double'))
    dice_form(varargin, 'randperm(n: real, k: real = [])');
  end
  dice_sampling();
  order = dice_sampled(dice_kit_randperm(varargin{:}), varargin{1});
end
