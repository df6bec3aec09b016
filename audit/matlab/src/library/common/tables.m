% As much of table as a script needs to keep, sort and show its results.

function made = dice_m_table(varargin)
  % The variables end at the first option's name, which is in single quotes or else written Name=value.
  is_option = @(value) (ischar(value) && isrow(value)) ...
    || (isstring(value) && isscalar(value) && any(strcmp(char(value), {'VariableNames', 'RowNames', 'Size'})));
  count = find([cellfun(is_option, varargin), true], 1) - 1;
  [given, which] = dice_form(dice_plain(varargin(count + 1:end)), 'table(; VariableNames: texts, RowNames: texts)', ...
                             'table(; VariableNames: texts, RowNames: texts, Size: whole, VariableTypes: texts)');
  values = varargin(1:count);
  if which == 2 && (count > 0 || numel(given.Size) ~= 2 || numel(cellstr(given.VariableTypes)) ~= given.Size(2))
    dice_refuse('table with this Size and these VariableTypes');
  elseif which == 2
    values = cellfun(@(type) dice_blank_column(type, given.Size(1)), cellstr(given.VariableTypes), 'UniformOutput', false);
  end
  names = dice_numbered('Var', numel(values));
  for i = 1:count * isempty(given.VariableNames)
    if isvarname(inputname(i, false))
      names{i} = inputname(i, false);
    end
  end
  made = dice_named_table(names, values, given);
end

function made = dice_named_table(names, values, options)
  if ~isempty(options.VariableNames)
    names = cellstr(options.VariableNames);
  end
  made = dice_table(names, values, options.RowNames);
end

function names = dice_numbered(stem, count)
  names = arrayfun(@(i) sprintf('%s%d', stem, i), 1:count, 'UniformOutput', false);
end

function column = dice_blank_column(type, count)
  if strcmp(type, 'cell')
    column = cell(count, 1);
  elseif strcmp(type, 'cellstr')
    column = repmat({''}, count, 1);
  elseif strcmp(type, 'string')
    if count > 0
      dice_differs('a string in a table that is not yet set');
    end
    column = dice_m_string(repmat({''}, count, 1));
  elseif regexp(type, '^(double|single|logical|u?int(8|16|32|64))$')
    column = cast(zeros(count, 1), type);
  else
    dice_refuse('a table with unset values of class %s', type);
  end
end

function columns = dice_cell_columns(cells)
  % The variables that cell2table makes: cells that are alike, and not character vectors, become one array.
  columns = num2cell(cells, 1);
  for i = 1:numel(columns) * ~isempty(cells)
    column = columns{i};
    classes = cellfun(@(item) class(item), column, 'UniformOutput', false);
    is_alike = @(item) isrow(item) && numel(item) == numel(column{1}) && ~isempty(item);
    if all(strcmp(classes, classes{1})) && ~ischar(column{1}) && all(cellfun(is_alike, column))
      columns{i} = vertcat(column{:});
    elseif ~any(strcmp(classes, 'char')) && ~all(strcmp(classes, classes{1})) && all(cellfun(is_alike, column))
      dice_refuse('a table''s variable made from values of several classes');
    end
  end
end

function made = dice_split_table(form, values, stem, split)
  given = dice_form([values(1:min(1, end)), dice_plain(values(2:end))], [form, '; VariableNames: texts, RowNames: texts)']);
  if ~ismatrix(given.values) || (isobject(given.values) && ~isstring(given.values))
    dice_refuse('a table made from this %s array', class(given.values));
  elseif ~isvarname(stem)
    stem = 'Var';
  end
  count = size(given.values, 2);
  names = dice_numbered(stem, count);
  if count == 1 && ~strcmp(stem, 'Var')
    names = {stem};
  end
  made = dice_named_table(names, split(given.values), given);
end

function made = dice_m_cell2table(varargin)
  made = dice_split_table('cell2table(values: cell', varargin, inputname(1, false), @dice_cell_columns);
end

function made = dice_m_array2table(varargin)
  split = @(values) arrayfun(@(i) values(:, i), 1:size(values, 2), 'UniformOutput', false);
  made = dice_split_table('array2table(values: any', varargin, inputname(1, false), split);
end

function made = dice_m_struct2table(varargin)
  given = dice_form(varargin, 'struct2table(records: struct; AsArray: flag = false, RowNames: texts)');
  values = struct2cell(given.records(:))';
  if ~isscalar(given.records) || given.AsArray
    values = dice_cell_columns(values);
  end
  made = dice_table(fieldnames(given.records), values, given.RowNames);
end

function part = dice_end_rows(name, values, wanted)
  % With no result `wanted`, the rows are shown.
  given = dice_form(values, [name, '(values: any, count: count = 8)']);
  total = size(given.values, 1);
  count = min(given.count, total);
  part = {given.values((1:count) + strcmp(name, 'tail') * (total - count), :)};
  if ~wanted
    dice_m_disp(part{1});
    part = {};
  end
end

function varargout = dice_m_head(varargin)
  varargout = dice_end_rows('head', varargin, nargout);
end

function varargout = dice_m_tail(varargin)
  varargout = dice_end_rows('tail', varargin, nargout);
end

function count = dice_m_height(varargin)
  if nargin ~= 1
    dice_form(varargin, 'height(values: any)');
  end
  count = size(varargin{1}, 1);
end

function count = dice_m_width(varargin)
  if nargin ~= 1
    dice_form(varargin, 'width(values: any)');
  end
  count = size(varargin{1}, 2);
end

function answer = dice_m_istable(varargin)
  answer = isa(dice_form(varargin, 'istable(value: any)').value, 'table');
end

classdef dice_table < dice_container
  properties
    names
    values
    row_names
  end
  methods
    function self = dice_table(names, values, row_names)
      if any(diff(cellfun(@(column) size(column, 1), values)))
        error('MATLAB:table:UnequalVarLengths', 'The variables of a table must have as many rows each.');
      end
      self.names = names(:)';
      self.values = values(:)';
      self.row_names = {};
      if nargin > 2 && ~isempty(row_names)
        self.row_names = cellstr(row_names)(:);
      end
      if numel(names) ~= numel(values) || numel(unique(names)) < numel(names) || any(cellfun('isempty', names)) ...
          || (~isempty(self.row_names) && numel(unique(self.row_names)) ~= size(self, 1))
        dice_refuse('a table without one name of its own for each variable, or each named row');
      end
    end
    function name = class(~)
      name = 'table';
    end
    function varargout = size(self, varargin)
      height = 0;
      if ~isempty(self.values)
        height = size(self.values{1}, 1);
      end
      [varargout{1:max(1, nargout)}] = size(sparse(height, numel(self.names)), varargin{:});
    end
    function count = numel(self, varargin)
      % Octave itself asks how many values an index gives, in a call whose arguments have no names.
      count = 1;
      try
        if nargin == 1 && ~isempty(inputname(1, false))
          count = prod(size(self));
        end
      end
    end
    function count = length(~)
      dice_refuse('length of a table');
    end
    function [names, values, row_names] = dice_parts(self)
      [names, values, row_names] = deal(self.names, self.values, self.row_names);
    end
    function joined = vertcat(varargin)
      parts = varargin(cellfun(@(part) size(part, 2) > 0, varargin));
      [names, row_names, pieces] = deal(dice_numbered('Var', size([parts, {[]}]{1}, 2)), {}, {});
      if any(cellfun('isobject', parts))
        names = parts{find(cellfun('isobject', parts), 1)}.names;
      end
      for part = parts
        if iscell(part{1}) && size(part{1}, 2) == numel(names)
          pieces(end + 1, :) = dice_cell_columns(part{1});
        elseif isa(part{1}, 'table') && isequal(sort(part{1}.names), sort(names))
          pieces(end + 1, :) = part{1}.values(dice_places(names, part{1}.names));
          row_names = [row_names; part{1}.row_names];
        else
          dice_refuse('joining a table to this %s', class(part{1}));
        end
      end
      joined = dice_table(names, cellfun(@dice_stacked_column, num2cell(pieces, 1)(1:numel(names)), 'UniformOutput', false), row_names);
    end
    function joined = horzcat(varargin)
      [names, values] = deal({});
      for part = varargin
        if ~isa(part{1}, 'table') || ~isempty(part{1}.row_names)
          dice_refuse('putting a table beside this %s', class(part{1}));
        end
        [names, values] = deal([names, part{1}.names], [values, part{1}.values]);
      end
      joined = dice_table(names, values);
    end
    function self = dice_part(self, rows, variables)
      variables = dice_places(variables, self.names);
      rows = dice_places(rows, self.row_names);
      row_names = self.row_names;
      if ~isempty(row_names)
        row_names = row_names(rows);
      end
      self = dice_table(self.names(variables), cellfun(@(column) column(rows, :), self.values(variables), 'UniformOutput', false), row_names);
    end
    function joined = table2array(self)
      if any(cellfun('isclass', self.values, 'cell')) && ~all(cellfun('isclass', self.values, 'cell'))
        dice_refuse('an array from a table with cells in only some variables');
      end
      joined = horzcat(self.values{:});
    end
    function cells = table2cell(self)
      cells = cell(size(self));
      for i = 1:numel(self.values)
        column = self.values{i};
        if iscell(column) && iscolumn(column)
          cells(:, i) = column;
        else
          cells(:, i) = arrayfun(@(row) column(row, :), 1:rows(cells), 'UniformOutput', false);
        end
      end
    end
    function value = subsref(self, index)
      subs = index(1).subs;
      if index(1).type(1) ~= '.'
        dice_form(subs, 'table(rows: any, variables: any)');
        value = dice_part(self, subs{:});
        if index(1).type(1) == '{'
          value = table2array(value);
        end
      elseif strcmp(subs, 'Properties')
        if numel(index) < 2 || ~any(strcmp(index(2).subs, {'VariableNames', 'RowNames'}))
          dice_refuse('a table''s properties other than VariableNames and RowNames');
        end
        value = struct('VariableNames', {self.names}, 'RowNames', {self.row_names});
      else
        value = self.values{dice_places(subs, self.names)};
      end
      value = dice_indexed(value, index(2:end));
    end
    function self = subsasgn(self, index, value)
      subs = dice_plain(index(1).subs);
      if index(1).type(1) ~= '.'
        dice_form([subs, num2cell(index(2:end))], 'table(rows: any, variables: any)');
        self = dice_with_block(self, index.type, dice_places(subs{1}, self.row_names), dice_places(subs{2}, self.names), value);
      elseif strcmp(subs, 'Properties')
        self = dice_with_property(self, index(2:end), dice_plain(value));
      else
        self = dice_with_variable(self, subs, index(2:end), value);
      end
    end
    function self = dice_with_property(self, index, value)
      named = struct('VariableNames', {self.names}, 'RowNames', {self.row_names});
      if isempty(index) || ~any(strcmp(index(1).subs, {'VariableNames', 'RowNames', 'Description'}))
        dice_refuse('setting this property of a table');
      elseif numel(index) == 2
        index(2) = substruct('()', {dice_places(index(2).subs{1}, named.(index(1).subs))});
      end
      named = subsasgn(named, index, cellstr(value));
      self = dice_table(named.VariableNames, self.values, named.RowNames);
    end
    function self = dice_with_variable(self, name, index, value)
      place = find([strcmp(name, self.names), true], 1);
      height = size(self, 1);
      if isempty(index) && dice_is_deletion(value)
        self = dice_part(self, ':', ~strcmp(name, self.names));
        return
      elseif ~isempty(index)
        if place > numel(self.names)
          self.values{place} = dice_blank_column({class(value), 'cell'}{1 + (index(1).type(1) == '{')}, height);
        end
        if iscell(index(1).subs) && isscalar(index(1).subs) && size(self.values{place}, 2) == 1
          % A variable of one row grows downwards.
          index(1).subs{2} = 1;
        end
        value = subsasgn(self.values{place}, index, value);
      end
      if size(value, 1) < height || (isempty(index) && size(value, 1) > height && ~isempty(self.names))
        dice_refuse('giving %d rows to a variable of a table that has %d', size(value, 1), height);
      end
      [self.names{place}, self.values{place}] = deal(name, value);
      self = dice_evened(self);
    end
    function self = dice_with_block(self, type, rows, variables, value)
      chosen = (1:numel(self.names))(variables);
      if type(1) == '(' && dice_is_deletion(value) && ischar(variables)
        self = dice_part(self, setdiff(1:size(self, 1), (1:size(self, 1))(rows)), ':');
        return
      elseif type(1) == '(' && dice_is_deletion(value) && ischar(rows)
        self = dice_part(self, ':', setdiff(1:numel(self.names), chosen));
        return
      elseif type(1) == '(' && isa(value, 'table')
        pieces = value.values;
      elseif type(1) == '(' && iscell(value)
        pieces = dice_cell_columns(value);
      elseif type(1) == '{' && (isscalar(chosen) || isscalar(value))
        pieces = repmat({value}, size(chosen));
      elseif type(1) == '{' && ~ischar(value)
        pieces = arrayfun(@(i) value(:, i), 1:size(value, 2), 'UniformOutput', false);
      else
        pieces = {};
      end
      if numel(pieces) ~= numel(chosen) || isempty(chosen)
        dice_refuse('putting a %s %s into this part of a table', dice_size(value), class(value));
      end
      for i = 1:numel(chosen)
        column = self.values{chosen(i)};
        column(rows, :) = dice_suited(pieces{i}, column);
        self.values{chosen(i)} = column;
      end
      self = dice_evened(self);
    end
    function self = dice_evened(self)
      % After an assignment past the last row, the other variables grow too.
      heights = cellfun(@(column) size(column, 1), self.values);
      for i = find(heights < max(heights))
        column = self.values{i};
        blank = dice_blank_column(class(column), max(heights) - heights(i));
        self.values{i} = vertcat(column, repmat(blank, 1, size(column, 2)));
      end
      if ~isempty(self.row_names) && numel(self.row_names) < max(heights)
        dice_refuse('adding a row to a table whose rows have names');
      end
    end
    function [sorted, order] = sortrows(self, varargin)
      given = dice_form(dice_plain(varargin), 'sortrows(keys: whole|texts = ":", directions: "ascend"|"descend"|cell = {})');
      keys = dice_places(given.keys, self.names);
      if ischar(keys)
        keys = 1:numel(self.names);
      end
      keys = dice_directed(keys(:)', given.directions);
      order = (1:size(self, 1))';
      for key = flip(keys)
        column = self.values{abs(key)};
        if isstring(column) || iscellstr(column)
          [~, ~, column] = unique(cellstr(column));
          column = column(:);
        end
        [~, moved] = sortrows(double(column)(order, :), sign(key) * (1:size(column, 2)));
        order = order(moved);
      end
      sorted = dice_part(self, order, ':');
    end
    function [sorted, order] = dice_o_sortrows(varargin)
      [sorted, order] = sortrows(varargin{:});
    end
    function text = dice_layout(self)
      cells = [self.names; regexprep(self.names, '.', '_'); repmat({''}, size(self.names))];
      cells = [cells; cellfun(@dice_entries, self.values, 'UniformOutput', false){:}];
      if ~isempty(self.row_names)
        cells = [[{''; ''; ''}; self.row_names], cells];
      end
      text = dice_aligned(cells);
    end
  end
end

function places = dice_places(wanted, names)
  % An index into a table's rows or variables, with places for any names in it.
  places = dice_plain(wanted);
  if (ischar(places) && ~strcmp(places, ':')) || iscellstr(places)
    [found, places] = ismember(cellstr(places), names);
    if ~all(found)
      dice_refuse('%s as a name in a table', strjoin(dice_cells(wanted)(~found), ', '));
    end
  end
end

function piece = dice_suited(piece, column)
  % Values as they go into a table's variable, which keeps its class.
  if isstring(column) && (iscellstr(piece) || isstring(piece) || isreal(piece))
    piece = dice_m_string(piece);
  elseif isnumeric(column) && (isnumeric(piece) || islogical(piece))
    piece = cast(piece, class(column));
  elseif ~strcmp(class(piece), class(column)) && ~isa(column, 'categorical')
    dice_refuse('putting a %s into a table''s variable of class %s', class(piece), class(column));
  end
end

function column = dice_stacked_column(pieces)
  % A variable that has no rows yet takes the class of what is added to it.
  filled = pieces(~cellfun(@(piece) isempty(piece) && ~isstring(piece), pieces));
  if isempty(filled)
    filled = pieces(1);
  end
  filled = cellfun(@(piece) dice_suited(piece, filled{1}), filled, 'UniformOutput', false);
  column = vertcat(filled{:});
end

function entries = dice_entries(column)
  % A text for each row of a variable.
  if isstring(column)
    entries = strcat('"', cellstr(column), '"');
  elseif iscell(column)
    entries = strcat('{', cellfun(@dice_entry, column, 'UniformOutput', false), '}');
  elseif isnumeric(column)
    entries = arrayfun(@dice_entry, column, 'UniformOutput', false);
  elseif isstruct(column)
    entries = repmat({'1×1 struct'}, size(column));
  else
    entries = dice_cells(column);
  end
  if size(entries, 2) ~= 1
    entries = cellfun(@(row) strjoin(row, '    '), num2cell(entries, 2), 'UniformOutput', false);
  end
  entries = entries(:);
end

function text = dice_entry(value)
  if isnumeric(value) && isscalar(value) && isreal(value) && value == fix(value)
    text = sprintf('%d', value + 0);
  elseif ischar(value) && rows(value) < 2
    text = ['''', value, ''''];
  elseif isstring(value) && isscalar(value)
    text = ['"', char(value), '"'];
  elseif isnumeric(value) && isscalar(value)
    text = mat2str(double(value), 5);
  else
    text = dice_argument(value);
  end
end

function text = dice_aligned(cells)
  widths = num2cell(4 + max(cellfun('length', cells), [], 1));
  lines = cellfun(@(row) deblank(sprintf('%*s', [widths; row]{:})), num2cell(cells, 2), 'UniformOutput', false);
  text = [strjoin(lines', char(10)), char(10)];
end
