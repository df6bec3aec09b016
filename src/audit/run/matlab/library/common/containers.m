% As much of table, dictionary and categorical as a script needs to keep and show its results.

function made = dice_m_table(varargin)
  names = arrayfun(@(i) sprintf('Var%d', i), 1:nargin, 'UniformOutput', false);
  for i = 1:nargin
    if isvarname(inputname(i, false))
      names{i} = inputname(i, false);
    end
  end
  count = find([cellfun('isclass', dice_plain(varargin), 'char') & ~cellfun('isclass', varargin, 'string') ...
                | strcmp(dice_plain(varargin), 'VariableNames') | strcmp(dice_plain(varargin), 'Size'), true], 1) - 1;
  options = dice_options(struct('VariableNames', {names(1:count)}), dice_plain(varargin(count + 1:end)));
  values = varargin(1:count);
  if isfield(options, 'Size')
    values = repmat({zeros(options.Size(1), 1)}, 1, options.Size(2));
    values(strcmp(options.VariableTypes, 'string')) = {dice_m_strings(options.Size(1), 1)};
  end
  made = dice_table(dice_cells(options.VariableNames), values);
end

function cells = dice_table_row(value)
  cells = value;
  if ~iscell(value)
    cells = num2cell(value, 1);
  end
end

function made = dice_m_cell2table(cells, varargin)
  columns = cellfun(@dice_table_column, num2cell(cells, 1), 'UniformOutput', false);
  made = dice_m_table(columns{:}, varargin{:});
end

function column = dice_table_column(cells)
  column = cells(:);
  if ~iscellstr(cells)
    column = vertcat(cells{:});
  end
end

function made = dice_m_array2table(values, varargin)
  made = dice_m_table(num2cell(values, 1){:}, varargin{:});
end

function made = dice_m_struct2table(rows, varargin)
  names = fieldnames(rows)';
  made = dice_table(names, cellfun(@(name) dice_table_column({rows.(name)}), names, 'UniformOutput', false));
end

function part = dice_m_head(value, count)
  if nargin == 1
    count = 8;
  end
  part = value(1:min(count, size(value, 1)), :);
end

function part = dice_m_tail(value, count)
  if nargin == 1
    count = 8;
  end
  part = value(max(1, size(value, 1) - count + 1):size(value, 1), :);
end

function count = dice_m_height(value)
  count = size(value, 1);
end

function count = dice_m_width(value)
  count = size(value, 2);
end

classdef dice_table
  properties
    names
    values
  end
  methods
    function self = dice_table(names, values)
      if numel(unique(cellfun(@(column) size(column, 1), values))) > 1
        error('MATLAB:table:UnequalVarLengths', 'The variables of a table must have as many rows each.');
      end
      self.names = names;
      self.values = values;
    end
    function sizes = size(self, varargin)
      height = max([0, cellfun(@(column) size(column, 1), self.values)]);
      sizes = size(zeros(height, numel(self.names)), varargin{:});
    end
    function cells = dice_table_row(self)
      cells = self.values;
    end
    function self = vertcat(self, varargin)
      for other = varargin
        if ~isobject(self) || isempty(self.names)
          self = other{1};
        else
          self.values = cellfun(@vertcat, self.values, dice_table_row(other{1}), 'UniformOutput', false);
        end
      end
    end
    function last = end(self, position, ~)
      last = size(self, position);
    end
    function places = placed(self, wanted)
      places = dice_plain(wanted);
      if ischar(places) && strcmp(places, ':')
        places = 1:numel(self.names);
      elseif ~isnumeric(places) && ~islogical(places)
        [found, places] = ismember(dice_cells(places), self.names);
        if ~all(found)
          error('the stand-in for table has no such variable or property');
        end
      end
    end
    function varargout = subsref(self, index)
      subs = index(1).subs;
      if strcmp(index(1).type, '.') && strcmp(subs, 'Properties')
        value = struct('VariableNames', {self.names});
      elseif strcmp(index(1).type, '.')
        value = self.values{placed(self, subs)};
      else
        places = placed(self, subs{2});
        value = cellfun(@(column) column(subs{1}, :), self.values(places), 'UniformOutput', false);
        if strcmp(index(1).type, '()')
          value = dice_table(self.names(places), value);
        else
          value = [value{:}];
        end
      end
      if numel(index) > 1
        value = subsref(value, index(2:end));
      end
      varargout = {value};
    end
    function self = subsasgn(self, index, value)
      subs = index(1).subs;
      if strcmp(index(1).type, '.') && strcmp(subs, 'Properties')
        if strcmp(index(2).subs, 'VariableNames')
          self.names = dice_cells(value);
        end
      elseif strcmp(index(1).type, '.')
        place = find([strcmp(subs, self.names), true], 1);
        if numel(index) > 1
          value = subsasgn(self.values{place}, index(2:end), value);
        end
        [self.names{place}, self.values{place}] = deal(subs, value);
      else
        places = placed(self, subs{2});
        cells = dice_table_row(value);
        for i = 1:numel(places)
          self.values{places(i)}(subs{1}, :) = cells{i};
        end
      end
    end
    function disp(self)
      columns = cellfun(@(column) dice_cells(column)(:, 1), self.values, 'UniformOutput', false);
      fputs(1, dice_grid([self.names(:)'; regexprep(self.names(:)', '.', '_'); columns{:}]));
    end
  end
end

classdef dice_m_dictionary
  properties
    known = {};
    held = {};
  end
  methods
    function self = dice_m_dictionary(varargin)
      for i = 1:2:nargin
        self = subsasgn(self, substruct('()', varargin(i)), varargin{i + 1});
      end
    end
    function [found, places] = isKey(self, keys)
      [found, places] = ismember(dice_cells(keys), self.known);
    end
    function self = subsasgn(self, index, values)
      keys = dice_cells(index.subs{1});
      if ischar(values)
        values = dice_string(values);
      end
      for i = 1:numel(keys)
        place = find([strcmp(keys{i}, self.known), true], 1);
        self.known{place} = keys{i};
        self.held{place} = values(min(i, numel(values)));
      end
    end
    function values = subsref(self, index)
      [found, places] = isKey(self, index(1).subs{1});
      if ~all(found)
        error('MATLAB:dictionary:ScalarKeyNotFound', 'The dictionary has no such key.');
      end
      values = reshape([self.held{places}], size(places));
      if numel(index) > 1
        values = subsref(values, index(2:end));
      end
    end
  end
end

classdef dice_m_categorical
  properties
    names
    codes
  end
  methods
    function self = dice_m_categorical(values, known, names)
      if nargin == 1
        known = unique(values);
      end
      if nargin < 3
        names = known;
      end
      [~, self.codes] = ismember(values, known);
      self.names = dice_cells(names)(:);
    end
    function same = eq(self, name)
      same = ismember(self.codes, find(strcmp(dice_plain(name), self.names)));
    end
    function differs = ne(self, name)
      differs = ~eq(self, name);
    end
    function names = categories(self)
      names = self.names;
    end
    function [counts, names] = dice_m_histcounts(self)
      counts = sum(self.codes(:) == 1:numel(self.names), 1);
      names = self.names';
    end
    function counts = countcats(self)
      counts = dice_m_histcounts(self);
      if iscolumn(self.codes)
        counts = counts';
      end
    end
    function self = reordercats(self, order)
      [~, places] = ismember(self.names, dice_cells(order));
      self.codes(self.codes > 0) = places(self.codes(self.codes > 0));
      self.names = dice_cells(order)(:);
    end
  end
end

classdef dice_nothing
  % What a chart returns. Any property can be set or read.
  methods
    function varargout = subsref(self, ~)
      varargout = {self};
    end
    function self = subsasgn(self, ~, ~)
    end
    function self = horzcat(varargin)
      self = dice_nothing();
    end
    function self = vertcat(varargin)
      self = dice_nothing();
    end
    function delete(~)
    end
    function answer = ishandle(~)
      answer = true;
    end
    function answer = isvalid(~)
      answer = true;
    end
    function answer = isgraphics(~)
      answer = true;
    end
  end
end
