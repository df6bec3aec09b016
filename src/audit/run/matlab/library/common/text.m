% MATLAB's functions on text. They take character vectors and cell arrays, since a
% forwarding method of the string class stands before each.

function value = dice_string(text)
  value = string({text});
end

function value = dice_m_string(value, ~)
  value = string(dice_cells(value));
end

function cells = dice_cells(value)
  % The texts that string(value) holds.
  if isobject(value)
    cells = cellstr(value);
  elseif ischar(value) && rows(value) < 2
    cells = {value};
  elseif ischar(value)
    cells = num2cell(value, 2);
  elseif iscell(value)
    cells = cellfun(@(item) dice_cells(item){1}, value, 'UniformOutput', false);
  elseif islogical(value)
    cells = reshape({'false', 'true'}(1 + value), size(value));
  elseif isscalar(value)
    cells = {dice_m_num2str(value)};
  else
    cells = arrayfun(@dice_m_num2str, value, 'UniformOutput', false);
  end
end

function results = dice_pairwise(work, left, right)
  grid = zeros(size(left)) + zeros(size(right));
  spread = @(cells) reshape(cells(reshape(1:numel(cells), size(cells)) + grid), size(grid));
  results = cellfun(work, spread(left), spread(right), 'UniformOutput', false);
end

function varargout = dice_forward(work, gives, values)
  % Calls a function that knows nothing of strings. Where it `gives` text or an array
  % of the same items, a string in makes a string out.
  was_string = isa(values{1}, 'string');
  if strcmp(gives, 'items') && was_string
    values{1} = cellstr(values{1});
  end
  values = dice_plain(values);
  [varargout{1:nargout}] = feval(work, values{:});
  if was_string && ~strcmp(gives, 'other') && ~isempty(varargout) && (ischar(varargout{1}) || iscell(varargout{1}))
    varargout{1} = dice_m_string(varargout{1});
  end
end

function results = dice_on_each(work, texts)
  if iscell(texts)
    results = cellfun(work, texts, 'UniformOutput', false);
  else
    results = work(texts);
  end
end

function value = dice_m_strings(varargin)
  value = string(repmat({''}, size(zeros(varargin{:}))));
end

function answer = dice_m_isStringScalar(value)
  answer = isa(value, 'string') && isscalar(value);
end

function value = dice_m_convertStringsToChars(value)
  value = dice_plain(value);
end

function value = dice_m_convertCharsToStrings(value)
  if ischar(value) || iscellstr(value)
    value = dice_m_string(value);
  end
end

function lengths = dice_m_strlength(texts)
  lengths = cellfun(@(text) sum(text < 128 | text > 191), dice_cells(texts));
end

function counts = dice_occurrences(texts, patterns, before, after, pairs)
  options = dice_options(struct('IgnoreCase', false), pairs);
  flag = {'', '(?i)'}{1 + options.IgnoreCase};
  choices = strjoin(regexptranslate('escape', dice_cells(patterns)(:)'), '|');
  counts = cellfun('numel', regexp(dice_cells(texts), [flag, before, '(', choices, ')', after], 'emptymatch'));
end

function counts = dice_m_count(texts, patterns, varargin)
  counts = dice_occurrences(texts, patterns, '', '', varargin);
end

function found = dice_m_contains(texts, patterns, varargin)
  found = dice_occurrences(texts, patterns, '', '', varargin) > 0;
end

function found = dice_m_startsWith(texts, patterns, varargin)
  found = dice_occurrences(texts, patterns, '^', '', varargin) > 0;
end

function found = dice_m_endsWith(texts, patterns, varargin)
  found = dice_occurrences(texts, patterns, '', '$', varargin) > 0;
end

function found = dice_m_matches(texts, patterns, varargin)
  found = dice_occurrences(texts, patterns, '^', '$', varargin) > 0;
end

function texts = dice_m_replace(texts, olds, news)
  [olds, news] = deal(dice_cells(olds), dice_cells(news));
  for i = 1:numel(olds)
    texts = strrep(texts, olds{i}, news{min(i, end)}, 'overlaps', false);
  end
end

function texts = dice_m_erase(texts, olds)
  texts = dice_m_replace(texts, olds, '');
end

function texts = dice_m_reverse(texts)
  texts = dice_on_each(@fliplr, texts);
end

function joined = dice_m_append(varargin)
  joined = dice_plain(strcat(dice_m_string(varargin{1}), varargin{2:end}));
end

function texts = dice_m_strip(texts, varargin)
  [side, filler] = dice_side('both', '\s', varargin);
  filler = strrep(regexptranslate('escape', filler), '\\s', '\s');
  ends = struct('left', ['^', filler, '+'], 'right', [filler, '+$'], 'both', ['^', filler, '+|', filler, '+$']);
  texts = regexprep(texts, ends.(side), '');
end

function texts = dice_m_pad(texts, varargin)
  width = max(dice_m_strlength(texts)(:));
  if ~isempty(varargin) && isnumeric(varargin{1})
    [width, varargin] = deal(varargin{1}, varargin(2:end));
  end
  [side, filler] = dice_side('right', ' ', varargin);
  share = struct('left', 1, 'right', 0, 'both', 0.5).(side);
  lack = @(text) max(0, width - dice_m_strlength(text));
  fill = @(count) repmat(filler, 1, count);
  texts = dice_on_each(@(text) [fill(floor(share * lack(text))), text, fill(ceil((1 - share) * lack(text)))], texts);
end

function [side, filler] = dice_side(side, filler, given)
  for word = given
    if any(strcmp(word{1}, {'left', 'right', 'both'}))
      side = word{1};
    else
      filler = word{1};
    end
  end
end

function parts = dice_m_split(text, delimiter)
  if nargin == 1
    parts = regexp(text, '\s+', 'split')';
  else
    parts = regexp(text, strjoin(regexptranslate('escape', dice_cells(delimiter)), '|'), 'split')';
  end
end

function lines = dice_m_splitlines(text)
  lines = regexp(text, '\r?\n', 'split')';
end

function joined = dice_m_join(texts, delimiter)
  if nargin == 1
    delimiter = ' ';
  end
  texts = dice_cells(texts);
  if iscolumn(texts)
    texts = texts';
  end
  joined = cellfun(@(row) strjoin(row, {delimiter}(ones(1, max(0, numel(row) - 1)))), num2cell(texts, 2), 'UniformOutput', false);
end

function texts = dice_m_compose(form, varargin)
  % Each row of the values fills the format, as many times as it can.
  fields = max(1, numel(regexp(strrep(form, '%%', ''), '%')));
  values = cell(1, 0);
  for value = varargin
    if ischar(value{1}) || iscell(value{1})
      block = dice_cells(value{1});
    else
      block = num2cell(value{1});
    end
    values = [repmat(values, 1 + (rows(block) - 1) * (rows(values) == 1), 1), block];
  end
  texts = cell(rows(values), max(1, ceil(columns(values) / fields)));
  for i = 1:numel(texts)
    [row, column] = ind2sub(size(texts), i);
    texts{i} = dice_text(form, values{row, (column - 1) * fields + 1:min(column * fields, end)});
  end
end

function texts = dice_m_extractBefore(texts, mark)
  texts = dice_on_each(@(text) text(1:dice_span(text, mark)(1) - 1), texts);
end

function texts = dice_m_extractAfter(texts, mark)
  texts = dice_on_each(@(text) text(dice_span(text, mark)(2) + 1:end), texts);
end

function span = dice_span(text, mark)
  if ischar(mark)
    span = [strfind(text, mark)(1:min(1, end)) + [0; numel(mark) - 1]; 1; numel(text)];
  else
    span = [mark, mark];
  end
end

function now_text = dice_m_datetime(varargin)
  % Only as scripts print it in a heading.
  if nargin > 0 && ~any(strcmp(varargin{1}, {'now', 'today'}))
    error('datetime has a stand-in only for the present');
  end
  now_text = dice_string(datestr(now()));
end
