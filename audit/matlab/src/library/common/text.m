% MATLAB's functions on text. Most take only character vectors and cell arrays, since a
% forwarding method of the string class stands before them.

function results = dice_pairwise(work, left, right)
  grid = zeros(size(left)) + zeros(size(right));
  spread = @(cells) reshape(cells(reshape(1:numel(cells), size(cells)) + grid), size(grid));
  results = cellfun(work, spread(left), spread(right), 'UniformOutput', false);
end

function varargout = dice_forward(work, gives, values)
  % Calls a function that knows nothing of strings. Where it `gives` text or an array
  % of the same items, a string in makes a string out. A function on sets takes two arrays.
  arrays = 1:min(numel(values), strcmp(gives, 'items') + 2 * strcmp(gives, 'set'));
  was_string = any(cellfun('isclass', values([1, arrays]), 'string'));
  if was_string
    values(arrays) = cellfun(@dice_string_cells, values(arrays), 'UniformOutput', false);
  end
  values = dice_plain(values);
  [varargout{1:nargout}] = feval(work, values{:});
  if was_string && ~strcmp(gives, 'other')
    varargout = cellfun(@dice_as_strings, varargout, 'UniformOutput', false);
  end
end

function value = dice_as_strings(value)
  % A cell array of cell arrays, such as regexp's tokens, stays one.
  if ischar(value)
    value = dice_m_string(value);
  elseif iscell(value) && all(cellfun('isclass', value, 'char') | cellfun('isempty', value) & ~cellfun('isclass', value, 'cell'))
    value = string(value);
  elseif iscell(value)
    value = cellfun(@dice_as_strings, value, 'UniformOutput', false);
  end
end

function results = dice_on_each(work, texts)
  if iscell(texts)
    results = cellfun(work, texts, 'UniformOutput', false);
  else
    results = work(texts);
  end
end

function pattern = dice_any_of(texts)
  pattern = ['(?:', strjoin(regexptranslate('escape', dice_cells(texts)(:)'), '|'), ')'];
  if iscell(texts) && isempty(texts)
    pattern = '(?!)';
  end
end

function lengths = dice_m_strlength(varargin)
  lengths = dice_lengths(dice_cells(dice_form(varargin, 'strlength(texts: texts)').texts));
end

function lengths = dice_lengths(texts)
  lengths = cellfun('length', texts);
  if any([texts{:}] > 127)
    lengths = cellfun(@(text) numel(dice_codes(text)), texts);
  end
end

function counts = dice_occurrences(given, before, after)
  pattern = [{'', '(?i)'}{1 + given.IgnoreCase}, before, dice_any_of(given.patterns), after];
  counts = cellfun('numel', regexp(dice_cells(given.texts), pattern, 'emptymatch'));
end

function counts = dice_m_count(varargin)
  counts = dice_occurrences(dice_form(varargin, 'count(texts: texts, patterns: texts; IgnoreCase: flag = false)'), '', '');
end

function found = dice_m_contains(varargin)
  found = dice_occurrences(dice_form(varargin, 'contains(texts: texts, patterns: texts; IgnoreCase: flag = false)'), '', '') > 0;
end

function found = dice_m_startsWith(varargin)
  found = dice_occurrences(dice_form(varargin, 'startsWith(texts: texts, patterns: texts; IgnoreCase: flag = false)'), '^', '') > 0;
end

function found = dice_m_endsWith(varargin)
  found = dice_occurrences(dice_form(varargin, 'endsWith(texts: texts, patterns: texts; IgnoreCase: flag = false)'), '', '(?!.)') > 0;
end

function found = dice_m_matches(varargin)
  found = dice_occurrences(dice_form(varargin, 'matches(texts: texts, patterns: texts; IgnoreCase: flag = false)'), '^', '(?!.)') > 0;
end

function texts = dice_m_replace(varargin)
  given = dice_form(varargin, 'replace(texts: texts, olds: texts, news: texts)');
  [olds, news] = deal(dice_cells(given.olds), dice_cells(given.news));
  if ~isscalar(news) && ~size_equal(olds, news)
    dice_refuse('replace with %s old texts and %s new', dice_size(olds), dice_size(news));
  end
  texts = dice_on_each(@(text) dice_replaced(text, olds, news), given.texts);
end

function text = dice_replaced(text, olds, news)
  % All at once, so that nothing new is replaced again.
  if any(cellfun('isempty', olds))
    dice_refuse('an empty text as the one to find');
  end
  [found, between] = regexp(text, dice_any_of(olds), 'match', 'split');
  pieces = [between; cellfun(@(old) news{min(end, find(strcmp(old, olds), 1))}, found, 'UniformOutput', false), {''}];
  text = [pieces{:}];
end

function texts = dice_m_erase(varargin)
  given = dice_form(varargin, 'erase(texts: texts, olds: texts)');
  texts = regexprep(given.texts, dice_any_of(given.olds), '');
end

function texts = dice_m_reverse(varargin)
  texts = dice_on_each(@(text) dice_by_letter(@fliplr, text), dice_form(varargin, 'reverse(texts: texts)').texts);
end

function joined = dice_m_append(varargin)
  joined = {''};
  for part = dice_form(dice_plain(varargin), 'append(parts...: texts)').parts
    joined = dice_pairwise(@horzcat, joined, dice_cells(part{1}));
  end
  if any(cellfun('isclass', varargin, 'string'))
    joined = string(joined);
  elseif iscellstr(varargin)
    joined = joined{1};
  end
end

function texts = dice_m_strip(varargin)
  given = dice_form(varargin, 'strip(texts: texts, side: "left"!|"right"!|"both"! = ''both'', filler: text = [])');
  filler = '\s+';
  if ischar(given.filler)
    filler = [dice_any_of(dice_one_letter(given.filler)), '+'];
  end
  ends = struct('left', ['^', filler], 'right', [filler, '(?!.)'], 'both', ['^', filler, '|', filler, '(?!.)']);
  texts = regexprep(given.texts, ends.(given.side), '');
end

function texts = dice_m_pad(varargin)
  given = dice_form(varargin, 'pad(texts: texts, width: count = [], side: "left"!|"right"!|"both"! = ''right'', filler: text = '' '')');
  width = [given.width, max(dice_lengths(dice_cells(given.texts))(:)), 0](1);
  share = struct('left', 1, 'right', 0, 'both', 0.5).(given.side);
  lack = @(text) max(0, width - dice_lengths({text}));
  fill = @(count) repmat(dice_one_letter(given.filler), 1, count);
  texts = dice_on_each(@(text) [fill(floor(share * lack(text))), text, fill(ceil((1 - share) * lack(text)))], given.texts);
end

function letter = dice_one_letter(letter)
  if dice_lengths({letter}) ~= 1
    dice_refuse('''%s'' as a side or as one character', letter);
  end
end

function [parts, found] = dice_m_split(varargin)
  given = dice_form(varargin, 'split(texts: texts, delimiters: texts = [], along: count = [])');
  pattern = '\s+';
  if ~isnumeric(given.delimiters)
    if any(cellfun('isempty', dice_cells(given.delimiters)))
      dice_refuse('split at an empty text');
    end
    pattern = dice_any_of(given.delimiters);
  end
  [parts, found] = regexp(dice_cells(given.texts), pattern, 'split', 'match');
  [parts, found] = deal(dice_spread(parts, given.along), dice_spread(found, given.along));
end

function lines = dice_m_splitlines(varargin)
  texts = dice_cells(dice_form(varargin, 'splitlines(texts: texts)').texts);
  lines = dice_spread(regexp(texts, '\r\n|\n|\r', 'split'), []);
end

function parts = dice_spread(lists, along)
  % An array of lists of one length, as an array with one more dimension, by default after its last.
  sizes = size(lists);
  if isempty(along)
    along = 1 + max([0, find(sizes ~= 1)]);
  end
  if isempty(lists) || any(diff(cellfun('numel', lists(:)))) || size(lists, along) ~= 1
    dice_refuse('splitting a %s array of texts into parts that do not fill an array', dice_size(lists));
  end
  sizes(end + 1:along) = 1;
  parts = reshape([cell(1, 0), lists{:}], [], numel(lists));
  others = [1:along - 1, along + 1:numel(sizes)];
  parts = ipermute(reshape(parts, [rows(parts), sizes(others)]), [along, others]);
end

function [parts, found] = dice_m_strsplit(varargin)
  given = dice_form(varargin, ['strsplit(text: text, delimiters: texts = []; CollapseDelimiters: flag = true, ', ...
                               'DelimiterType: "Simple"|"RegularExpression" = ''Simple'')']);
  if isnumeric(given.delimiters)
    pattern = '\s';
  elseif strcmp(given.DelimiterType, 'Simple')
    delimiters = cellfun(@dice_written_delimiter, dice_cells(given.delimiters), 'UniformOutput', false);
    [~, longest_first] = sort(-cellfun('length', delimiters));
    pattern = dice_any_of(delimiters(longest_first));
  else
    pattern = ['(?:', strjoin(dice_cells(given.delimiters), '|'), ')'];
  end
  [parts, found] = regexp(given.text, [pattern, '+'(given.CollapseDelimiters ~= 0)], 'split', 'match');
end

function text = dice_written_delimiter(written)
  % A backslash that starts no escape is itself.
  [text, is_cut] = dice_unescaped(written);
  if is_cut
    text = written;
  end
end

function joined = dice_m_join(varargin)
  given = dice_form(varargin, 'join(texts: texts, delimiter: texts = '' '', along: count = [])');
  [texts, delimiters] = deal(dice_cells(given.texts), dice_cells(given.delimiter));
  along = [given.along, find(size(texts) ~= 1, 1, 'last'), 2](1);
  if isempty(texts)
    dice_refuse('join of no texts');
  elseif ~isscalar(delimiters) && size(delimiters, along) ~= 1
    delimiters = cat(along, delimiters, repmat({''}, size(sum(zeros(size(delimiters)), along))));
  end
  pairs = dice_pairwise(@(text, delimiter) {text, delimiter}, texts, delimiters);
  joined = cellfun(@(line) [[line{:}]{1:end - 1}], num2cell(pairs, along), 'UniformOutput', false);
  if ischar(given.texts)
    joined = joined{1};
  end
end

function texts = dice_m_compose(varargin)
  % Each row of the values fills the format. One array may fill it several times.
  given = dice_form(varargin, 'compose(format: text, values...: real|texts)');
  if nargin == 1
    texts = {dice_unescaped(given.format)};
    return
  end
  fields = numel(dice_format_plan(given.format).specs);
  values = cell(1, 0);
  for value = given.values
    if ischar(value{1}) || iscell(value{1})
      block = dice_cells(value{1});
    else
      block = num2cell(value{1});
    end
    height = [rows(values)(rows(block) == 1), rows(block)](1);
    values = [repmat(values, height ^ (rows(values) == 1), 1), repmat(block, height ^ (rows(block) == 1), 1)];
  end
  if fields == 0 || mod(columns(values), fields) ~= 0 || (nargin > 2 && columns(values) ~= fields) || any(regexp(given.format, '%[^a-z%]*[*$]'))
    dice_refuse('compose with %d values to a row for the format ''%s''', columns(values), given.format);
  end
  texts = cell(rows(values), columns(values) / fields);
  for i = 1:numel(texts)
    [row, column] = ind2sub(size(texts), i);
    texts{i} = dice_text(given.format, values{row, (column - 1) * fields + (1:fields)});
  end
end

function texts = dice_m_regexprep(varargin)
  given = dice_form(varargin, ['regexprep(texts: texts, patterns: texts, news: texts, options...: "once"!|"all"!|"ignorecase"!', ...
                               '|"matchcase"!|"emptymatch"!|"lineanchors"!|"dotexceptnewline"!)']);
  dice_static_patterns(given.patterns);
  if any(regexp(strjoin(dice_cells(given.news)), '\$[{<&`'']'))
    dice_refuse('regexprep with more than numbered tokens in the replacement');
  end
  texts = regexprep(varargin{1:3}, given.options{~strcmp(given.options, 'all')});
end

function varargout = dice_m_regexp(varargin)
  given = dice_form(varargin, 'regexp(texts: texts, patterns: texts, options...: text)');
  dice_static_patterns(given.patterns);
  gives_places = sum(ismember(given.options, {'match', 'tokens', 'names', 'split'})) < max(1, nargout);
  if gives_places && any([dice_cells(given.texts){:}] > 127)
    dice_differs('a place that regexp finds after a character past ASCII');
  end
  [varargout{1:max(1, nargout)}] = regexp(varargin{:});
end

function dice_static_patterns(patterns)
  if any(regexp(strjoin(dice_cells(patterns)), '\(\?[?@]'))
    dice_refuse('a regular expression that runs code');
  end
end
