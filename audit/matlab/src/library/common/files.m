% Reading and writing small data files.

function varargout = dice_m_load(varargin)
  given = dice_form(dice_plain(varargin), 'load(name: text, wanted...: text)');
  [~, stem] = fileparts(strrep(given.name, '\', '/'));
  if strncmp(given.name, '-', 1) || ~all(ismember(given.wanted(strncmp(given.wanted, '-', 1)), {'-mat', '-ascii'}))
    dice_refuse('load %s', strjoin([{given.name}, given.wanted]));
  elseif any(strcmp(stem, {'chirp', 'gong', 'handel', 'laughter', 'splat', 'train'})) && ~isfile([stem, '.mat']) && ~isfile(given.name)
    % The sounds that come with MATLAB, as silence.
    dice_differs(['the sound in ', stem, '.mat']);
    data = struct('y', zeros(80000, 1), 'Fs', 8192);
  else
    data = load(strrep(given.name, '\', '/'), given.wanted{:});
  end
  varargout(1:nargout) = {data};
  if nargout == 0
    if ~isstruct(data)
      data = struct(regexprep(stem, {'^([^a-zA-Z])', '\W'}, {'X$1', '_'}), data);
    end
    for variable = fieldnames(data)'
      assignin('caller', variable{1}, data.(variable{1}));
    end
  end
end

function delimiter = dice_delimiter(given)
  % The character that the option names, for a file whose name shows that it is delimited text.
  [~, ~, ending] = fileparts(given.name);
  delimiters = {',', 'comma'; char(9), 'tab'; char(9), '\t'; ';', 'semi'; '|', 'bar'; ' ', 'space'};
  delimiter = [delimiters{find(any(strcmp(given.Delimiter, delimiters), 2), 1), 1}];
  if ~any(strcmpi(ending, {'.csv', '.txt', '.dat'}))
    dice_refuse('a data file whose name ends in ''%s''', ending);
  elseif isempty(delimiter) && ~isempty(given.Delimiter)
    dice_refuse('the delimiter ''%s''', given.Delimiter);
  end
end

function [cells, numbers, is_text] = dice_fields(given)
  % MATLAB guesses the layout of a file. We read only one whose lines all have the same fields.
  delimiter = dice_delimiter(given);
  lines = regexp(regexprep(fileread(given.name), ['^', char([239, 187, 191])], ''), '\r\n|\r|\n', 'split');
  lines = strtrim(lines(sum(given.NumHeaderLines) + 1:end));
  lines = lines(~cellfun('isempty', lines));
  if isempty(delimiter) && ~isempty(lines)
    candidates = [',;|', char(9)];
    delimiter = [candidates(ismember(candidates, regexprep(lines{1}, '"[^"]*"', ''))), ' '](1);
  end
  outside_quotes = '(?=([^"]*"[^"]*")*[^"]*$)';
  cells = regexp(lines, ['[', delimiter, ']', '+'(delimiter == ' '), outside_quotes], 'split', 'emptymatch');
  if isempty(cells) || any(diff(cellfun('numel', cells)))
    dice_refuse('reading %s, whose lines do not all have the same fields', given.name);
  end
  cells = strrep(regexprep(strtrim(vertcat(cells{:})), '^"(.*)"$', '$1'), '""', '"');
  is_number = ~cellfun('isempty', regexpi(cells, '^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)$', 'once'));
  is_text = ~is_number & ~cellfun('isempty', cells);
  numbers = NaN(size(cells));
  numbers(is_number) = str2double(cells(is_number));
end

function values = dice_m_readmatrix(varargin)
  given = dice_form(varargin, 'readmatrix(name: text; Delimiter: text, NumHeaderLines: count)');
  [~, values, is_text] = dice_fields(given);
  first = 1;
  if isempty(given.NumHeaderLines)
    first = find(~all(isnan(values), 2) | ~any(is_text, 2), 1);
    if isempty(first) || any(is_text(first, :) & ~all(is_text(first:end, :), 1))
      dice_refuse('readmatrix of %s, where it is not plain which lines are headings', given.name);
    end
  end
  values = values(first:end, :);
end

function made = dice_m_readtable(varargin)
  given = dice_form(varargin, ['readtable(name: text; Delimiter: text, NumHeaderLines: count, ReadVariableNames: flag, ', ...
                               'TextType: "char"|"string", VariableNamingRule: "modify"|"preserve")']);
  [cells, numbers, is_text] = dice_fields(given);
  has_names = given.ReadVariableNames;
  if isempty(has_names)
    has_names = any(is_text(1, :) & ~any(is_text(2:end, :), 1));
    if all(any(is_text(2:end, :), 1)) || (has_names && ~all(is_text(1, :)))
      dice_refuse('readtable of %s, where it is not plain whether the first line has names', given.name);
    end
  end
  names = dice_numbered('Var', size(cells, 2));
  if has_names && strcmp(given.VariableNamingRule, 'preserve')
    names = cells(1, :);
  elseif has_names
    names = matlab.lang.makeValidName(cells(1, :));
  end
  body = 1 + has_names:rows(cells);
  values = num2cell(numbers(body, :), 1);
  for i = find(any(is_text(body, :), 1))
    values{i} = cells(body, i);
    % MATLAB may take such a column for numbers, dates or times.
    if ~all(cellfun('isempty', regexp(values{i}, '^([-+$.]?\d|NA$|NaN$)', 'once')))
      dice_refuse('readtable of a column that may be numbers, dates or text');
    elseif strcmp(given.TextType, 'string')
      values{i} = dice_m_string(values{i});
    end
  end
  made = dice_table(names, values);
end

function dice_write_lines(lines, given)
  file = fopen(given.name, {'w', 'a'}{1 + strcmp(given.WriteMode, 'append')});
  if file < 0
    dice_refuse('writing to %s, which cannot be opened', given.name);
  end
  fputs(file, strjoin([lines(:)', {''}], char(10)));
  fclose(file);
end

function dice_m_writelines(varargin)
  given = dice_form(varargin, 'writelines(lines: texts, name: text; WriteMode: "overwrite"|"append")');
  dice_write_lines(dice_cells(given.lines), given);
end

function dice_write_fields(columns, given)
  % The columns are arrays with a row for each line.
  delimiter = [dice_delimiter(given), ','](1);
  for i = 1:numel(columns)
    if ~iscell(columns{i}) && (isobject(columns{i}) || ischar(columns{i}))
      columns{i} = dice_cells(columns{i});
    elseif ~iscell(columns{i})
      columns{i} = num2cell(columns{i});
    end
  end
  fields = cellfun(@(value) dice_field(value, delimiter), dice_plain([{}, columns{:}]), 'UniformOutput', false);
  dice_write_lines(cellfun(@(row) strjoin(row, delimiter), num2cell(fields, 2), 'UniformOutput', false), given);
end

function text = dice_field(value, delimiter)
  if ischar(value) && rows(value) < 2
    text = value;
    if any(ismember(value, [delimiter, '"', char(10)]))
      text = ['"', strrep(value, '"', '""'), '"'];
    end
  elseif isreal(value) && numel(value) < 2
    text = sprintf('%.*g', 15 - 8 * isa(value, 'single'), [value, 0](1))(1:end * numel(value));
  else
    dice_refuse('writing a %s %s as one field of a file', dice_size(value), class(value));
  end
end

function dice_m_writematrix(varargin)
  given = dice_form(varargin, 'writematrix(values: matrix|texts, name: text; Delimiter: text, WriteMode: "overwrite"|"append")');
  dice_write_fields({given.values}, given);
end

function dice_m_writecell(varargin)
  given = dice_form(varargin, 'writecell(values: cell, name: text; Delimiter: text, WriteMode: "overwrite"|"append")');
  dice_write_fields({given.values}, given);
end

function dice_m_writetable(varargin)
  given = dice_form(dice_plain(varargin), 'writetable(rows: any, name: text; Delimiter: text, WriteVariableNames: flag, WriteMode: "overwrite"|"append")');
  if ~isa(given.rows, 'table')
    dice_refuse('writetable of a %s', class(given.rows));
  end
  [names, values] = dice_parts(given.rows);
  if any(cellfun(@(column) size(column, 2) ~= 1, values)) || (strcmp(given.WriteMode, 'append') && isempty(given.WriteVariableNames))
    dice_refuse('writetable with a variable of several columns, or that appends without WriteVariableNames');
  elseif ~isequal(given.WriteVariableNames, false)
    dice_write_fields({names}, given);
    given.WriteMode = 'append';
  end
  dice_write_fields(values, given);
end
