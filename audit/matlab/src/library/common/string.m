% The methods of MATLAB's string class: an array of texts, held as a cell array.
% A missing string is held as [].

function self = string(cells)
  self = class(struct('cells', {cells}), 'string');
end

function cells = dice_held(self)
  cells = self.cells;
end

function cells = cellstr(self)
  cells = self.cells;
  if ~iscellstr(cells)
    dice_refuse('a missing string as text');
  end
end

function text = char(self)
  text = char(cellstr(self));
end

function values = double(self)
  values = str2double(self.cells);
end

function answer = isstring(~)
  answer = true;
end

function value = logical(~)
  error('MATLAB:invalidConversion', 'A string is not true or false.');
end

function count = numel(self, varargin)
  % With an index, Octave is asking how many values the indexing gives.
  count = 1;
  if nargin == 1
    count = numel(self.cells);
  end
end

function last = end(self, position, positions)
  sizes = [size(self.cells), ones(1, positions)];
  last = sizes(position);
  if position == positions
    last = prod(sizes(position:end));
  end
end

function value = subsref(self, index)
  if strcmp(index(1).type, '.')
    dice_refuse('a string''s function in the form text.%s', index(1).subs);
  end
  value = string(self.cells(index(1).subs{:}));
  if strcmp(index(1).type, '{}')
    if numel(value.cells) ~= 1
      dice_refuse('braces around other than one string of an array');
    end
    value = cellstr(value){1};
  end
  if numel(index) > 1
    value = subsref(value, index(2:end));
  end
end

function self = subsasgn(self, index, value)
  if numel(index) > 1 || strcmp(index.type, '.')
    dice_refuse('assignment to a part of one string');
  end
  cells = dice_string_cells(self);
  if isnumeric(value) && isequal(size(value), [0, 0])
    cells(index.subs{:}) = [];
  else
    cells(index.subs{:}) = dice_string_cells(value);
  end
  self = string(cells);
end

function joined = cat(along, varargin)
  parts = cellfun(@dice_string_cells, varargin, 'UniformOutput', false);
  joined = string(cat(along, parts{:}));
end

function joined = horzcat(varargin)
  joined = cat(2, varargin{:});
end

function joined = vertcat(varargin)
  joined = cat(1, varargin{:});
end

function cells = num2cell(self)
  cells = cellfun(@dice_string, self.cells, 'UniformOutput', false);
end

function varargout = arrayfun(work, varargin)
  is_name = @(value) ischar(value) && any(strcmpi(value, {'UniformOutput', 'Uniform', 'uni', 'un', 'ErrorHandler'}));
  count = find([cellfun(is_name, dice_plain(varargin)), true], 1) - 1;
  arrays = cellfun(@(array) num2cell(array), varargin(1:count), 'UniformOutput', false);
  [varargout{1:nargout}] = cellfun(work, arrays{:}, dice_plain(varargin(count + 1:end)){:});
end

function places = strfind(texts, pattern)
  places = dice_on_each(@(text) dice_by_letter(@strfind, text, dice_plain(pattern)), dice_plain(texts));
end

function joined = plus(left, right)
  if isa(left, 'string')
    joined = left;
    left = left.cells;
  else
    joined = right;
    left = dice_string_cells(left);
  end
  if isa(right, 'string')
    right = right.cells;
  else
    right = dice_string_cells(right);
  end
  if size_equal(left, right, 1) && iscellstr([left, right])
    joined.cells = {[left{1}, right{1}]};
  else
    joined.cells = dice_pairwise(@(left, right) {[], [left, right]}{1 + (ischar(left) && ischar(right))}, left, right);
  end
end

function joined = strcat(joined, varargin)
  for part = varargin
    joined = plus(dice_m_string(joined), part{1});
  end
end

function same = eq(left, right)
  if isnumeric(left) || isnumeric(right)
    error('MATLAB:string:ComparisonNotDefined', 'A string cannot be compared with a number.');
  end
  left = dice_string_cells(left);
  right = dice_string_cells(right);
  if isscalar(left) || isscalar(right)
    same = strcmp(left, right);
  else
    same = cell2mat(dice_pairwise(@strcmp, left, right));
  end
end

function differs = ne(left, right)
  differs = ~eq(left, right);
end

function value = struct(varargin)
  varargin(1:2:end) = dice_plain(varargin(1:2:end));
  for i = find(cellfun('isclass', varargin, 'string'))
    varargin{i} = varargin(i);
  end
  value = struct(varargin{:});
end
