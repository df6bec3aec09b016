% Values as MATLAB's Command Window shows them, 80 columns wide.

function dice_m_disp(varargin)
  if nargin ~= 1
    error('MATLAB:maxrhs', 'disp takes one value, and was given %d.', nargin);
  end
  value = varargin{1};
  if ischar(value) && isrow(value)
    fprintf(1, '%s\n', value);
  elseif isstring(value) && numel(value) == 1
    fprintf(1, '%s\n', char(value));
  else
    fputs(1, dice_body(value));
  end
end

function dice_m_display(value)
  name = inputname(1, false);
  if isvarname(name)
    dice_show(name, value);
  else
    dice_m_disp(value);
  end
end

function dice_answer(value)
  % The translation sets ans to this handle first, so a call that returns nothing shows nothing.
  if ~is_function_handle(value) || ~strcmp(func2str(value), 'dice_answer')
    dice_show('ans', value);
  end
end

function dice_m_format(varargin)
  global dice__long dice__compact
  styles = lower(varargin);
  if nargin == 0 || any(strncmp(styles, 'short', 5) | strncmp(styles, 'long', 4) | strcmp(styles, 'default'))
    dice__long = any(strncmp(styles, 'long', 4));
  end
  if nargin == 0 || any(ismember(styles, {'compact', 'loose', 'default'}))
    dice__compact = any(strcmp(styles, 'compact'));
  end
end

function gap = dice_gap()
  global dice__compact
  gap = char(10);
  if dice__compact
    gap = '';
  end
end

function dice_show(name, value)
  gap = dice_gap();
  if isa(value, 'double') && isscalar(value) && value == fix(value) && abs(value) < 1000
    fprintf(1, '%s%s =\n%s%6d\n%s', gap, name, gap, value, gap);
    return
  end
  equals = ' =';
  heading = '';
  if isa(value, 'double') && ~isempty(value)
    body = dice_numbers(value);
  elseif isa(value, 'double') && isequal(size(value), [0, 0])
    body = sprintf('     []\n');
  elseif (ischar(value) && isrow(value)) || (isa(value, 'string') && isscalar(value))
    body = sprintf('    %s\n', dice_brief(value));
  elseif isempty(value)
    body = sprintf('  %s empty %s array\n', dice_size(value), class(value));
  else
    body = dice_body(value);
    if ~isscalar(value)
      heading = sprintf('  %s %s array\n%s', dice_size(value), class(value), gap);
    elseif isstruct(value)
      heading = sprintf('  struct with fields:\n%s', gap);
    else
      heading = sprintf('  %s\n%s', class(value), gap);
    end
  end
  if isobject(value) || isstruct(value)
    equals = ' = ';
  end
  fputs(1, [gap, name, equals, char(10), gap, heading, body, gap]);
end

function text = dice_size(value)
  text = regexprep(sprintf('%d ', size(value)), {' $', ' '}, {'', '×'});
end

function text = dice_body(value)
  if isempty(value)
    text = '';
  elseif ischar(value)
    text = reshape([value, repmat(char(10), rows(value), 1)]', 1, []);
  elseif isnumeric(value) || islogical(value)
    text = dice_numbers(value);
  elseif isa(value, 'string')
    text = dice_grid(strcat('"', cellstr(value), '"'));
  elseif iscell(value)
    text = dice_grid(cellfun(@dice_boxed, value, 'UniformOutput', false));
  elseif isstruct(value) && isscalar(value)
    names = fieldnames(value);
    briefs = cellfun(@dice_brief, struct2cell(value), 'UniformOutput', false);
    lines = [names, briefs]';
    text = sprintf(sprintf('    %%%ds: %%s\\n', max([0; cellfun('length', names)])), lines{:});
  else
    text = evalc('disp(value)');
  end
end

function text = dice_grid(cells)
  text = '';
  widths = max(cellfun('length', cells), [], 1);
  for row = cells'
    line = [num2cell(widths); row'];
    text = [text, sprintf('    %-*s', line{:}), char(10)];
  end
end

function text = dice_boxed(value)
  text = dice_brief(value);
  if isscalar(value) && ~ischar(value)
    text = ['[', text, ']'];
  end
  text = ['{', text, '}'];
end

function text = dice_brief(value)
  if ischar(value) && rows(value) < 2
    text = ['''', value, ''''];
  elseif isa(value, 'string') && isscalar(value)
    text = ['"', char(value), '"'];
  elseif (isnumeric(value) || islogical(value)) && isscalar(value)
    text = strtrim(dice_numbers(value));
  elseif (isnumeric(value) || islogical(value)) && isrow(value) && numel(value) <= 10
    text = mat2str(double(value), 5);
  else
    text = sprintf('[%s %s]', dice_size(value), class(value));
  end
end

function text = dice_numbers(values)
  if ~ismatrix(values) || ~isreal(values)
    text = evalc('disp(values)');
    return
  end
  [width, spec, scale] = dice_number_style(values);
  text = '';
  if scale ~= 1
    text = sprintf('   %.1e *\n%s', scale, dice_gap());
    values = values / scale;
  end
  across = floor(80 / width);
  gap = dice_gap();
  for first = 1:across:columns(values)
    last = min(first + across - 1, columns(values));
    if columns(values) > across
      title = sprintf('Columns %d through %d', first, last);
      if first == last
        title = sprintf('Column %d', first);
      end
      text = [text, gap(1:end * (first > 1)), '  ', title, char(10), gap];
    end
    for row = values(:, first:last)'
      text = [text, sprintf(spec, row), char(10)];
    end
  end
  if spec(end) == 'f' && scale == 1 && ~all(values(:))
    text = strrep(text, sprintf(spec, 0), sprintf('%*d', width, 0));
  end
end

function [width, spec, scale] = dice_number_style(values)
  global dice__long
  if isfloat(values) && all(values(:) == fix(values(:)) & abs(values(:)) < 1000)
    width = 6;
    spec = '%6d';
    scale = 1;
    return
  end
  finite = double(values(isfinite(values)));
  largest = max([0; abs(finite(:))]);
  scale = 1;
  decimals = 4 + 11 * any(dice__long);
  if islogical(values)
    [width, spec] = deal(4, 'd');
  elseif isinteger(values)
    [width, spec] = deal(3 + numel(sprintf('%d', largest)), 'd');
  elseif all(finite == fix(finite)) && largest < 1e9
    [width, spec] = deal(6 + 6 * (largest >= 1000), 'd');
  elseif largest >= 0.001 && largest < 1000 - 900 * any(dice__long)
    [width, spec] = deal(decimals + 6 - any(dice__long), sprintf('.%df', decimals));
  elseif isscalar(values)
    [width, spec] = deal(decimals + 9 + 2 * any(dice__long), sprintf('.%de', decimals));
  else
    [width, spec] = deal(decimals + 6 - any(dice__long), sprintf('.%df', decimals));
    scale = 10 ^ min(floor(log10(largest)) + (largest < 1), 308);
  end
  spec = sprintf('%%%d%s', width, spec);
end
