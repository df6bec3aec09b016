% Formatted text, where MATLAB and Octave differ: in strings, in fractions under %d, and in
% formats that are cut short.

function count = dice_m_fprintf(varargin)
  file = 1;
  if isnumeric(varargin{1})
    file = varargin{1};
    varargin(1) = [];
    if isempty(varargin) || ~isscalar(file) || ~any(file == [1; 2; fopen('all')])
      error('MATLAB:badfid_mx', '%s', 'fprintf needs a format, such as ''%d\n'', before a number.');
    end
  end
  text = dice_text(varargin{:});
  if file == 2
    dice_red(text);
  else
    fputs(file, text);
  end
  if nargout > 0
    count = numel(text);
  end
end

function text = dice_m_sprintf(varargin)
  text = dice_text(varargin{:});
  if isobject(varargin{1})
    text = dice_string(text);
  end
end

function text = dice_text(form, varargin)
  if ~ischar(form) || ~all(cellfun('isreal', varargin))
    [form, varargin] = dice_printable(form, varargin);
  end
  form = char(form + 0);  % Octave leaves escapes alone in text that it has marked as double-quoted
  try
    % MATLAB stops at an escape that it does not know.
    unknown = regexp(form, '(?<!\\)(\\\\)*\\[^abfnrtvx0-7\\''"]', 'end', 'once');
    if unknown
      form = form(1:find(form(1:unknown) == '\', 1, 'last') - 1);
      varargin = varargin(1:min(end, sum(form == '%')));
    end
    numbers = [varargin{~cellfun('isclass', varargin, 'char')}];
    if all(numbers(:) == fix(numbers(:)))
      text = sprintf(form, varargin{:});
      return
    end
  end
  text = dice_format(form, varargin);
end

function [form, flat] = dice_printable(form, values)
  if ~ischar(dice_plain(form))
    error('MATLAB:badformat_mx', 'The format must be one piece of text, and this is a %s array.', class(form));
  end
  form = dice_plain(form);
  flat = {};
  for value = values
    if isa(value{1}, 'string')
      flat = [flat, reshape(cellstr(value{1}), 1, [])];
    elseif iscell(value{1}) || isstruct(value{1})
      error('MATLAB:printf:UnsupportedType', 'A %s cannot be printed with a format.', class(value{1}));
    else
      flat{end + 1} = real(value{1});
    end
  end
end

function text = dice_format(form, values)
  % The plain way, one conversion at a time, unless no fraction meets a conversion for whole numbers.
  [specs, between] = regexp(form, '%%|%[-+ 0#]*(\d+|\*)?(\.(\d*|\*))?[lh]?[diuoxXfeEgGcs]|%', 'match', 'split');
  takes = ~strcmp(specs, '%%');
  wants_whole = cellfun(@(spec) ~any(spec(end) == 'feEgG'), specs(takes));
  if any(takes) && ~any(strcmp(specs, '%')) && ~any([specs{:}] == '*') && all(cellfun(@isfloat, values))
    numbers = cellfun(@(value) value(:)', values, 'UniformOutput', false);
    numbers = [numbers{:}];
    if ~any(wants_whole(1 + mod(find(numbers ~= fix(numbers)) - 1, numel(wants_whole))))
      text = sprintf(form, values{:});
      return
    end
  end

  items = cellfun(@dice_items, values, 'UniformOutput', false);
  items = [{}, items{:}];
  pieces = {};
  next = 1;
  while next > 0
    for i = 1:numel(specs)
      pieces{end + 1} = sprintf(between{i});
      spec = specs{i};
      if ~takes(i)
        pieces{end + 1} = '%';
      elseif numel(spec) == 1 || (~isempty(items) && next > numel(items))
        text = [pieces{:}];
        return
      elseif ~isempty(items)
        last = next + sum(spec == '*');
        value = items{last};
        if ischar(value) && numel(value) > 1 && spec(end) ~= 's'
          items = [items(1:last - 1), num2cell(value(:)'), items(last + 1:end)];
        elseif isfloat(value) && any(isfinite(value) & value ~= fix(value)) && ~any(spec(end) == 'feEgG')
          spec(end) = 'e';
        end
        pieces{end + 1} = sprintf(spec, items{next:last});
        next = last + 1;
      end
    end
    pieces{end + 1} = sprintf(between{end});
    next = next * (next <= numel(items) && any(takes));
  end
  text = [pieces{:}];
end

function items = dice_items(value)
  items = {value};
  if ~ischar(value) && ~isempty(value)
    items = num2cell(value(:)');
  end
end

function text = dice_m_num2str(value, varargin)
  % Octave's own takes a hundred times as long over whole numbers.
  if nargin == 1 && isnumeric(value) && isscalar(value) && value == fix(value) && abs(value) < 1e15
    text = sprintf('%d', value);
  elseif nargin == 1 && isnumeric(value) && isrow(value) && ~isempty(value) && all(value == fix(value) & value >= 0 & value < 10)
    text = sprintf('%3d', value)(3:end);
  else
    text = num2str(value, varargin{:});
  end
end

function dice_m_warning(varargin)
  if nargin > 0 && ischar(varargin{1}) && ~any(strcmp(varargin{1}, {'on', 'off'}))
    try
      dice_m_error(varargin{:});
    catch said
      dice_red(['Warning: ', said.message, char(10)]);
    end
  end
end
