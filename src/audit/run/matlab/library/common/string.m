% The methods of MATLAB's string class: an array of texts, held as a cell array.

function self = string(cells)
  self = class(struct('cells', {cells}), 'string');
end

function cells = cellstr(self)
  cells = self.cells;
end

function text = char(self)
  text = char(self.cells);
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
    error('a string''s methods have no stand-in in the form text.method');
  end
  value = subsref(self.cells, index(1));
  if iscell(value)
    value = string(value);
  end
  if numel(index) > 1
    value = subsref(value, index(2:end));
  end
end

function self = subsasgn(self, index, value)
  cells = dice_cells(self);
  if isnumeric(value) && isequal(size(value), [0, 0])
    cells(index.subs{:}) = [];
  else
    cells(index.subs{:}) = dice_cells(value);
    cells(~cellfun('isclass', cells, 'char')) = {''};
  end
  self = string(cells);
end

function joined = horzcat(varargin)
  parts = cellfun(@dice_cells, varargin, 'UniformOutput', false);
  joined = string(horzcat(parts{:}));
end

function joined = vertcat(varargin)
  parts = cellfun(@dice_cells, varargin, 'UniformOutput', false);
  joined = string(vertcat(parts{:}));
end

function joined = plus(left, right)
  if isobject(left)
    joined = left;
    left = left.cells;
  else
    joined = right;
    left = dice_cells(left);
  end
  if isobject(right)
    right = right.cells;
  else
    right = dice_cells(right);
  end
  if numel(left) == 1 && numel(right) == 1
    joined.cells = {[left{1}, right{1}]};
  else
    joined.cells = dice_pairwise(@horzcat, left, right);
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
  left = dice_cells(left);
  right = dice_cells(right);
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
