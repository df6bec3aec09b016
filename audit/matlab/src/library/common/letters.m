% Characters past ASCII. MATLAB holds each as a 16-bit code, and Octave as several bytes of UTF-8.
% read/dialect/letters.rs writes calls of these functions where a script may count such characters.
%
% The rows of a character matrix can differ in bytes, and are filled out with zeros.

function text = dice_valid(text)
  % A byte that is no part of a character is read as a code, which is right for ['a', 176].
  if any(text > 127) && ~strcmp(__u8_validate__(text), text)
    dice_differs('a character past ASCII');
    text = __u8_validate__(text, 'unicode');
  end
end

function answer = dice_is_wide(value)
  answer = ischar(value) && any(value(:) > 127);
end

function answer = dice_are_codes(values)
  answer = all(values(:) == fix(values(:)) & values(:) >= 0 & values(:) < 65536);
end

function codes = dice_codes(text)
  if ~dice_is_wide(text)
    codes = double(text);
  elseif isrow(text)
    codes = [1, 256] * reshape(double(unicode2native(dice_valid(text), 'UTF-16LE')), 2, []);
  else
    codes = cell2mat(cellfun(@(row) dice_codes(row(row ~= 0)), num2cell(text, 2), 'UniformOutput', false));
  end
end

function text = dice_from_codes(codes)
  codes = double(codes);
  if all(codes(:) < 128)
    text = char(codes);
  elseif ~dice_are_codes(codes) || ~ismatrix(codes)
    dice_refuse('characters past ASCII from a %s array, the largest being %g', dice_size(codes), max(codes(:)));
  elseif isrow(codes)
    % Codes past 65535 come in two halves, each of which is nothing alone.
    half = floor([codes, 0] / 1024);
    if ~isequal(half == 54, [half(2:end), 0] == 55) || half(1) == 55
      dice_refuse('half of a character that takes two codes');
    end
    text = native2unicode(uint8([mod(codes, 256); floor(codes / 256)](:)'), 'UTF-16LE');
  else
    text = '';
    for row = 1:rows(codes)
      line = dice_from_codes(codes(row, :));
      text(row, 1:numel(line)) = line;
    end
  end
end

function varargout = dice_by_letter(work, varargin)
  % Calls `work` with one byte standing for each character.
  wide = cellfun(@dice_is_wide, varargin);
  if ~any(wide) || any(cellfun(@isobject, varargin))
    [varargout{1:nargout}] = work(varargin{:});
    return
  end
  codes = cellfun(@dice_codes, varargin(wide), 'UniformOutput', false);
  alphabet = unique([0:127, cell2mat(cellfun(@(codes) codes(:)', codes, 'UniformOutput', false))]);
  if numel(alphabet) > 256
    dice_refuse('the places in a text with over 128 different characters past ASCII');
  end
  varargin(wide) = cellfun(@(codes) char(lookup(alphabet, codes) - 1), codes, 'UniformOutput', false);
  [varargout{1:nargout}] = work(varargin{:});
  varargout = dice_spelled(varargout, alphabet);
end

function value = dice_spelled(value, alphabet)
  if iscell(value)
    value = cellfun(@(item) dice_spelled(item, alphabet), value, 'UniformOutput', false);
  elseif ischar(value)
    value = dice_from_codes(reshape(alphabet(1 + value), size(value)));
  end
end

function value = dice_by_code(work, varargin)
  % Calls `work`, which takes characters as numbers. Beside a string they are text.
  wide = cellfun(@dice_is_wide, varargin) & ~any(cellfun(@isobject, varargin));
  varargin(wide) = cellfun(@dice_codes, varargin(wide), 'UniformOutput', false);
  value = work(varargin{:});
end

function value = dice_by_range(work, varargin)
  % Calls `work`, which makes a range. Only one that starts and ends with a character is text.
  value = dice_by_code(work, varargin{:});
  if ischar(varargin{1}) && ischar(varargin{end})
    value = dice_from_codes(value);
  end
end

function varargout = dice_by_order(work, varargin)
  % Calls `work`, which sorts characters. Octave's own order has those past ASCII first.
  is_wide = any(cellfun(@dice_is_wide, varargin)) && all(cellfun(@ischar, varargin));
  if is_wide
    varargin = cellfun(@dice_codes, varargin, 'UniformOutput', false);
  end
  [varargout{1:max(1, nargout)}] = work(varargin{:});
  if is_wide
    varargout{1} = dice_from_codes(varargout{1});
  end
end

function value = dice_by_byte(work, varargin)
  if any(cellfun(@dice_is_wide, varargin))
    dice_differs('the kind of a character past ASCII');
  end
  value = dice_by_letter(work, varargin{:});
end

function whole = dice_put_letters(name, places, part)
  % What `name(places) = part` makes of the caller's variable.
  whole = part([]);
  if evalin('caller', ['exist(''', name, ''', ''var'')'])
    whole = evalin('caller', name);
  end
  if isnumeric(whole)
    whole = dice_by_code(@(part) dice_put(whole, places, part), part);
  else
    whole = dice_by_letter(@dice_put, whole, places, part);
  end
end

function whole = dice_put(whole, places, part)
  if isnumeric(part) && isequal(size(part), [0, 0])
    whole(places{:}) = [];
  else
    whole(places{:}) = part;
  end
end

function columns = dice_each_letter(values)
  % For a `for` loop, in the form that dice_each gives to strings.
  columns = values;
  if dice_is_wide(values)
    letters = dice_by_letter(@(text) num2cell(text, 1), values);
    columns = cellfun(@(letter) struct('dice_item', {{letter}}), letters, 'UniformOutput', false);
  end
end
