% dictionary and categorical, and what they share with table.

classdef dice_container
  % Octave answers these for any object, as if it were one plain value. A container gives
  % its own size, class and dice_layout.
  methods
    function dice_m_disp(self)
      dice_differs(['the layout of a ', class(self)]);
      if ~isempty(self)
        fputs(1, [dice_layout(self), dice_gap()]);
      end
    end
    function dice_show(name, self)
      gap = dice_gap();
      fputs(1, [gap, name, ' =', char(10), gap, '  ', dice_size(self), ' ', class(self), char(10), gap]);
      dice_m_disp(self);
    end
    function answer = isa(self, name)
      answer = strcmp(class(self), dice_plain(name));
    end
    function answer = isempty(self)
      answer = ~all(size(self));
    end
    function answer = isscalar(self)
      answer = all(size(self) == 1);
    end
    function answer = isvector(self)
      answer = any(size(self) == 1);
    end
    function answer = isrow(self)
      answer = size(self, 1) == 1;
    end
    function answer = iscolumn(self)
      answer = size(self, 2) == 1;
    end
    function count = length(self)
      count = max(size(self)) * ~isempty(self);
    end
    function last = end(self, position, positions)
      last = size(self, position);
      if positions == 1
        last = prod(size(self));
      end
    end
    function answer = isequal(varargin)
      dice_refuse('isequal with a table, dictionary or categorical array');
    end
    function answer = any(self, varargin)
      dice_refuse('any of a %s', class(self));
    end
    function answer = all(self, varargin)
      dice_refuse('all of a %s', class(self));
    end
    function names = fieldnames(self)
      dice_refuse('fieldnames of a %s', class(self));
    end
    function values = repmat(self, varargin)
      dice_refuse('repmat of a %s', class(self));
    end
  end
end

function value = dice_indexed(value, index)
  % The rest of an index into what a container holds. Octave would drop all of a list but its first value.
  for step = index
    values = {subsref(value, step)};
    if ~isscalar(values)
      dice_refuse('an index that takes a list of values from a table or dictionary');
    end
    value = values{1};
  end
end

function answer = dice_is_deletion(value)
  answer = isa(value, 'double') && ~any(size(value));
end

classdef dice_m_dictionary < dice_container
  properties
    % Columns, in the order of entry. Keys that are strings are kept as a cell array.
    known = [];
    held = [];
    is_configured = false;
  end
  methods
    function self = dice_m_dictionary(varargin)
      dice_form(varargin, 'dictionary(pairs...: any)');
      if mod(nargin, 2) == 1
        dice_refuse('dictionary with a key that has no value');
      end
      for i = 1:2:nargin
        self = insert(self, varargin{i:i + 1});
      end
    end
    function name = class(~)
      name = 'dictionary';
    end
    function count = numel(varargin)
      count = 1;
    end
    function answer = isConfigured(self)
      answer = self.is_configured;
    end
    function count = numEntries(self)
      count = numel(self.known);
    end
    function wanted = dice_keys(self, wanted)
      if isstring(wanted) || (ischar(wanted) && rows(wanted) < 2)
        wanted = dice_cells(wanted);
      elseif ~isreal(wanted) || ischar(wanted) || any(isnan(wanted(:)))
        dice_refuse('a dictionary with this %s as a key', class(wanted));
      end
      if self.is_configured && ~strcmp(class(wanted), class(self.known)) && (iscell(wanted) || ~isa(self.known, 'double'))
        dice_refuse('a dictionary with keys of two classes');
      end
    end
    function [found, places] = isKey(self, wanted)
      if ~self.is_configured
        dice_refuse('looking for a key in a dictionary that has never had one');
      end
      [found, places] = ismember(dice_keys(self, wanted), self.known);
    end
    function self = insert(self, wanted, values)
      wanted = dice_keys(self, wanted);
      if ischar(values)
        values = dice_m_string(values);
      end
      if ~any(numel(values) == [1, numel(wanted)]) || (isobject(values) && ~isstring(values)) || is_function_handle(values)
        dice_refuse('these values for the keys of a dictionary');
      elseif ~self.is_configured
        [self.known, self.held, self.is_configured] = deal(wanted(zeros(0, 1)), values(zeros(0, 1)), true);
      elseif isreal(values) && isnumeric(self.held)
        values = cast(values, class(self.held));
      elseif ~strcmp(class(values), class(self.held))
        dice_refuse('a dictionary with values of two classes');
      end
      [known, held] = deal(self.known, self.held);
      for i = 1:numel(wanted)
        [~, place] = ismember(wanted(i), known);
        place = place + (place == 0) * (numel(known) + 1);
        known(place, 1) = wanted(i);
        held(place, 1) = values(min(i, numel(values)));
      end
      [self.known, self.held] = deal(known, held);
    end
    function self = remove(self, wanted)
      [found, places] = isKey(self, wanted);
      kept = setdiff(1:numel(self.known), places(found))(:);
      held = self.held;
      [self.known, self.held] = deal(self.known(kept, 1), held(kept, 1));
    end
    function values = lookup(self, wanted, varargin)
      dice_form(varargin, 'lookup()');
      [found, places] = isKey(self, wanted);
      if ~all(found(:))
        error('MATLAB:dictionary:ScalarKeyNotFound', 'The dictionary has no such key.');
      end
      held = self.held;
      values = reshape(held(places), size(places));
    end
    function known = keys(self, varargin)
      dice_form(varargin, 'keys()');
      known = self.known;
      if iscell(known)
        known = dice_m_string(known);
      end
    end
    function held = values(self, varargin)
      dice_form(varargin, 'values()');
      held = self.held;
    end
    function made = entries(self)
      made = dice_table({'Key', 'Value'}, {keys(self), self.held});
    end
    function value = subsref(self, index)
      if index(1).type(1) == '.' && any(strcmp(index(1).subs, {'entries', 'insert', 'isKey', 'keys', 'lookup', 'numEntries', 'remove', 'values'}))
        is_called = numel(index) > 1 && index(2).type(1) == '(';
        given = [{}, index(2:1 + is_called).subs];
        value = dice_indexed(feval(index(1).subs, self, given{:}), index(2 + is_called:end));
      elseif index(1).type(1) == '.' || ~isscalar(index(1).subs)
        dice_refuse('this index into a dictionary');
      elseif index(1).type(1) == '('
        value = dice_indexed(lookup(self, index(1).subs{1}), index(2:end));
      else
        value = dice_indexed(lookup(self, index(1).subs{1}), [substruct('{}', {':'}), index(2:end)]);
      end
    end
    function self = subsasgn(self, index, value)
      if ~isscalar(index) || index.type(1) == '.' || ~isscalar(index.subs)
        dice_refuse('this assignment to a dictionary');
      elseif index.type(1) == '{'
        self = insert(self, index.subs{1}, {value});
      elseif dice_is_deletion(value)
        self = remove(self, index.subs{1});
      else
        self = insert(self, index.subs{1}, value);
      end
    end
    function text = dice_layout(self)
      lines = [dice_entries(keys(self)), dice_entries(self.held)]';
      text = sprintf(repmat('    %s --> %s\n', 1, numEntries(self)), lines{:});
    end
  end
end

classdef dice_m_categorical < dice_container
  properties
    names
    % For each value, the place of its category in the names, or 0 if it is undefined.
    codes
  end
  methods
    function self = dice_m_categorical(varargin)
      given = dice_form(dice_plain(varargin), 'categorical(values: matrix|texts, known: real|cell = [], names: cell = []; Ordinal: flag)');
      [values, known, names] = deal(given.values, given.known, given.names);
      if ~isreal(values) || ischar(values)
        [values, known] = deal(strtrim(cellstr(values)), strtrim([{}, known]));
      end
      if isempty(known) && iscell(values)
        known = unique(values(~cellfun('isempty', values)));
      elseif isempty(known) && islogical(values)
        known = [false, true];
      elseif isempty(known)
        known = unique(values(~isnan(values)));
      end
      if isempty(names)
        names = known;
      end
      self.names = dice_cells(names)(:);
      if numel(unique(self.names)) ~= numel(known) || numel(unique(known)) ~= numel(known) || iscell(values) ~= iscell(known)
        dice_refuse('categorical with these categories');
      end
      [~, self.codes] = ismember(values, known);
    end
    function name = class(~)
      name = 'categorical';
    end
    function varargout = size(self, varargin)
      [varargout{1:max(1, nargout)}] = size(self.codes, varargin{:});
    end
    function count = numel(self, varargin)
      % With an index, Octave is asking how many values the indexing gives.
      count = numel(self.codes) ^ (nargin == 1);
    end
    function self = subsref(self, index)
      if ~isscalar(index) || index.type(1) ~= '('
        dice_refuse('this index into a categorical array');
      end
      self.codes = self.codes(index.subs{:});
    end
    function self = subsasgn(self, index, value)
      if ~isscalar(index) || index.type(1) ~= '('
        dice_refuse('this assignment to a categorical array');
      elseif dice_is_deletion(value)
        self.codes(index.subs{:}) = [];
      else
        [found, self.codes(index.subs{:})] = ismember(dice_category_names(value), self.names);
        if ~all(found(:))
          dice_refuse('an assignment that adds a category');
        end
      end
    end
    function self = transpose(self)
      self.codes = self.codes';
    end
    function self = ctranspose(self)
      self.codes = self.codes';
    end
    function texts = cellstr(self)
      texts = reshape([{'<undefined>'}; self.names](self.codes + 1), size(self.codes));
    end
    function text = char(self)
      text = char(cellstr(self));
    end
    function numbers = double(self)
      numbers = self.codes;
      numbers(numbers == 0) = NaN;
    end
    function answer = isundefined(self)
      answer = self.codes == 0;
    end
    function same = eq(left, right)
      [left, right] = deal(dice_category_names(left), dice_category_names(right));
      [~, ~, codes] = unique([left(:); right(:)]);
      same = reshape(codes(1:numel(left)), size(left)) == reshape(codes(numel(left) + 1:end), size(right)) ...
             & ~strcmp(left, '<undefined>');
    end
    function differs = ne(left, right)
      differs = ~eq(left, right);
    end
    function names = categories(self)
      names = self.names;
    end
    function [counts, names] = dice_m_histcounts(self, varargin)
      given = dice_form(varargin, 'histcounts(; Normalization: "count"|"cumcount"|"probability"|"percentage"|"pdf"|"cdf" = "count")');
      counts = dice_normalized_counts(sum(self.codes(:) == 1:numel(self.names), 1), 1, numel(self.codes), given.Normalization);
      names = self.names';
    end
    function counts = countcats(self, varargin)
      given = dice_form(varargin, 'countcats(over: count = [])');
      [columns, shaped] = dice_columns(self.codes, given.over);
      counts = shaped(permute(sum(columns == reshape(1:numel(self.names), 1, 1, []), 1), [3, 2, 1]));
    end
    function varargout = dice_m_tabulate(self)
      varargout = dice_frequencies(self.names, dice_m_histcounts(self)', nargout);
    end
    function self = reordercats(self, varargin)
      order = dice_form(dice_plain(varargin), 'reordercats(order: cell)').order(:);
      if ~isequal(sort(order), sort(self.names))
        dice_refuse('reordercats with other categories');
      end
      [~, self.codes] = ismember(cellstr(self), order);
      self.names = order;
    end
    function text = dice_layout(self)
      text = dice_aligned(cellstr(self));
    end
  end
end

function names = dice_category_names(value)
  if ~(ischar(value) || iscellstr(value) || isstring(value) || isa(value, 'categorical'))
    dice_refuse('a %s value beside a categorical array', class(value));
  end
  names = strtrim(cellstr(value));
end

function answer = dice_m_iscategorical(varargin)
  answer = isa(dice_form(varargin, 'iscategorical(value: any)').value, 'categorical');
end
