% Arithmetic and numerical methods that Octave lacks, or does in another way.

function rounded = dice_o_round(values, digits, varargin)
  if nargin ~= 2 || ~isfloat(values) || ~isnumeric(digits) || ~isscalar(digits) || digits ~= fix(digits)
    given = dice_form([{values, digits}, varargin], 'round(values: real, digits: number, kind: "decimals"|"significant" = "decimals")');
    is_significant = strcmp(given.kind, 'significant');
    if ~isfloat(values) || digits ~= fix(digits) || (is_significant && digits < 1)
      dice_refuse('round of %s values to %g digits', class(values), digits);
    elseif is_significant
      digits = double(digits) - 1 - floor(log10(abs(values + (values == 0))));
    end
  end
  digits = double(digits);
  up = 10 .^ max(digits, 0);
  down = 10 .^ max(-digits, 0);
  scaled = values .* up ./ down;
  % A value within roundoff of a tie is a tie.
  rounded = round(scaled + (digits ~= 0) .* sign(scaled) .* eps(abs(scaled))) ./ up .* down;
  is_exact = ~(abs(scaled) < flintmax(class(scaled)) / 8) & (digits ~= 0 | ~isfinite(scaled));
  rounded(is_exact) = values(is_exact);
end

function values = dice_m_clip(varargin)
  given = dice_form(varargin, 'clip(values: real, low: real, high: real)');
  if ~all((given.low <= given.high)(:))
    dice_refuse('clip with these bounds');
  end
  values = min(max(given.values, given.low), given.high);
  if isfloat(values)
    values(isnan(given.values) & true(size(values))) = NaN;
  end
end

function roots = dice_m_nthroot(varargin)
  % Octave's cube root of 27 is not quite 3.
  given = dice_form(varargin, 'nthroot(values: real, degree: number)');
  roots = nthroot(given.values, given.degree);
  is_whole = round(roots) .^ given.degree == given.values;
  roots(is_whole) = round(roots(is_whole));
end

function bits = dice_m_bitget(values, places, varargin)
  % Octave's bits are logical.
  if nargin > 2 || ~isnumeric(values)
    dice_form([{values, places}, varargin], 'bitget(values: whole, places: whole)');
  end
  bits = feval(class(values), bitget(values, places));
end

function results = dice_o_interp1(varargin)
  methods = 'method: "linear"|"nearest"|"next"|"previous"|"pchip"|"spline"';
  given = dice_form(varargin, ['interp1(points: vector, values: numeric, wanted: real, ', methods, ' = "linear", beyond: "extrap"|number = [])']);
  if ~all(diff(sort(given.points)))
    dice_refuse('interp1 with a point that is given twice');
  elseif isempty(given.beyond)
    given.beyond = {NaN, 'extrap'}{1 + any(strcmp(given.method, {'pchip', 'spline'}))};
  end
  results = interp1(given.points, given.values, given.wanted, given.method, given.beyond);
end

function products = dice_m_factorial(varargin)
  % Octave's goes through the gamma function, which is one out at 18.
  values = varargin{1};
  if nargin > 1 || ~isa(values, 'double')
    dice_form(varargin, 'factorial(values: whole)');
  end
  if ~isreal(values) || any(values(:) < 0 | values(:) ~= fix(values(:)))
    error('MATLAB:factorial:NNegativeInt', 'factorial takes whole numbers from 0 up.');
  end
  products = values;
  products(:) = cumprod([1, 1:171])(1 + min(double(values), 171));
end

function shifted = dice_m_bitshift(varargin)
  % Octave keeps 53 bits of a double, and MATLAB 64.
  given = dice_form(varargin, 'bitshift(values: whole, places: whole)');
  shifted = bitshift(given.values, given.places);
  if isfloat(shifted) && any((abs(given.values) .* 2 .^ double(given.places) >= flintmax(class(shifted)) | given.values < 0)(:))
    dice_refuse('bitshift of a negative number, or past the bits of a %s', class(shifted));
  end
end

function solution = dice_left_divide(left, right)
  % Of many solutions, Octave gives the shortest, and MATLAB one with the fewest terms.
  solution = left \ right;
  if isnumeric(left) && ~issquare(left) && rank(full(left)) < columns(left)
    dice_differs('the choice among the many solutions of A \ b');
  end
end
