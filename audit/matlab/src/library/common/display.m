% Values as MATLAB's Command Window shows them. number_display.m lays out the numbers.

function dice_m_disp(varargin)
  if nargin ~= 1
    error('MATLAB:maxrhs', 'disp takes one value, and was given %d.', nargin);
  end
  value = varargin{1};
  if ischar(value) && isrow(value) && value < 128
    fputs(1, [value, "\n"]);
  elseif ischar(value) && isrow(value)
    fprintf(1, '%s\n', dice_valid(value));
  elseif isnumeric(value) && ismatrix(value)
    fputs(1, dice_numbers(value));
  elseif isa(value, 'string') && numel(value) == 1
    text = dice_held(value){1};
    fputs(1, [{'<missing>', text}{1 + ischar(text)}, "\n"]);
  elseif ndims(value) == 2
    dice_print(value);
  else
    dice_pages('', dice_form(varargin, 'disp(value: any)').value, @dice_print);
  end
end

function dice_m_display(varargin)
  value = dice_form(varargin, 'display(value: any)').value;
  name = inputname(1, false);
  if isvarname(name)
    dice_show(name, value);
  else
    if ~ischar(value) && ~isa(value, 'double')
      dice_differs('the heading that display gives to a value with no name');
    end
    dice_m_disp(value);
  end
end

function dice_answer(value)
  if dice_is_answer(value)
    dice_show('ans', value);
  end
end

function is_answer = dice_is_answer(value)
  % The translation sets ans to this handle first, so a call that returns nothing shows nothing.
  is_answer = ~is_function_handle(value) || ~strcmp(func2str(value), 'dice_answer');
end

function dice_m_format(varargin)
  global dice__style dice__compact
  words = regexp(regexprep(strjoin(dice_cells(varargin)), '(?i)(short|long) +(e|g)\>', '$1$2'), '\S+', 'match');
  given = dice_form(words, ['format(styles...: "default"!|"short"!|"long"!|"shortE"!|"longE"!|"shortG"!|"longG"!', ...
                            '|"bank"!|"rational"|"compact"!|"loose"!)']);
  for style = [given.styles, {'default'}(nargin == 0)]
    switch style{1}
      case 'default'
        [dice__style, dice__compact] = deal([], false);
      case {'compact', 'loose'}
        dice__compact = strcmp(style{1}, 'compact');
      otherwise
        dice__style = style{1};
    end
  end
end

function gap = dice_gap()
  global dice__compact
  gap = "\n";
  if dice__compact
    gap = '';
  end
end

function dice_show(name, value)
  global dice__style
  gap = dice_gap();
  if isa(value, 'double') && isscalar(value) && value == fix(value) && abs(value) < 1000 && isreal(value) && isempty(dice__style)
    fputs(1, sprintf('%s%s =\n%s%6d\n%s', gap, name, gap, value, gap));
    return
  elseif isa(value, 'double') && ismatrix(value) && ~isempty(value)
    fputs(1, [gap, name, " =\n", gap, dice_numbers(value), gap]);
    return
  elseif islogical(value) && isscalar(value)
    fprintf(1, '%s%s =\n%s  logical\n%s%4d\n%s', gap, name, gap, gap, value, gap);
    return
  end
  heading = dice_heading(value);
  if ~isempty(heading)
    heading = ['  ', heading, "\n", gap];
  end
  if ndims(value) > 2 && ~isempty(value) && ~isstruct(value)
    fputs(1, [gap(~isempty(heading) & ~isempty(gap)), heading(1:end - min(end, numel(gap)))]);
    dice_pages(name, value, @dice_print_quoted);
    return
  end
  fputs(1, [gap, name, ' =', ' '(isobject(value) || isstruct(value)), "\n", gap, heading]);
  if isstruct(value) && ~isscalar(value) && numfields(value) > 0
    fputs(1, [sprintf('    %s\n', fieldnames(value){:}), gap]);
  elseif isa(value, 'double') && isequal(size(value), [0, 0])
    fputs(1, ["     []\n", gap]);
  elseif ~isempty(value) && ~(isstruct(value) && numfields(value) == 0)
    dice_print_quoted(value);
    fputs(1, gap);
  end
end

function text = dice_size(value)
  text = strrep(sprintf('%d ', size(value))(1:end - 1), ' ', '×');
end

function name = dice_class_name(value)
  name = regexprep(class(value), '^(dice_|containers\.)', '');
end

function heading = dice_heading(value)
  % The line that names a value's size and class, if it has one.
  kind = dice_class_name(value);
  extent = [dice_size(value), {' ', ' empty '}{1 + isempty(value)}];
  if isstruct(value)
    heading = {[extent, 'struct array'], 'struct'}{1 + isscalar(value)};
    heading = [heading, {' with fields:', ' with no fields.'}{1 + (numfields(value) == 0)}];
  elseif is_function_handle(value)
    heading = 'function_handle with value:';
  elseif isa(value, 'containers.Map')
    heading = 'Map with properties:';
  elseif (isa(value, 'double') && (~isempty(value) || isequal(size(value), [0, 0]))) || isa(value, 'RandStream') ...
         || (ischar(value) && isrow(value) && ~isempty(value)) || (isa(value, 'string') && isscalar(value))
    heading = '';
  elseif isscalar(value) && ~iscell(value)
    heading = kind;
  elseif isnumeric(value) && ismatrix(value)
    heading = [extent, kind, {' matrix', ' row vector', ' column vector'}{1 + isrow(value) + 2 * iscolumn(value)}];
  elseif ischar(value)
    heading = [strrep(extent, dice_size(value), dice_size(dice_codes(value))), 'char array'];
  else
    heading = [extent, kind, ' array'];
  end
end

function dice_pages(name, value, print)
  % An array of three or more dimensions, a matrix at a time.
  if isempty(value) || isstruct(value)
    dice_print(value);
    return
  end
  gap = dice_gap();
  sizes = size(value);
  places = cell(1, numel(sizes) - 2);
  for page = 1:prod(sizes(3:end))
    [places{:}] = ind2sub([sizes(3:end), 1], page);
    fputs(1, [gap, name, '(:,:', sprintf(',%d', places{:}), ') =', ' '(iscell(value) || isobject(value)), "\n", gap]);
    print(value(:, :, page));
    fputs(1, gap);
  end
end

function dice_print_quoted(value)
  % Under a name, text has its quotes.
  if ischar(value) || (isa(value, 'string') && isscalar(value))
    for text = dice_string_cells(value)'
      fprintf(1, '    %s\n', strrep(dice_quoted(text{1}, '''"'(1 + isobject(value))), "\n", "\n     "));
    end
  else
    dice_print(value);
  end
end

function text = dice_quoted(text, quote)
  if ischar(text)
    text = [quote, dice_valid(text), quote];
  else
    text = '<missing>';
  end
end

function dice_print(value)
  % What disp shows of a matrix.
  if isnumeric(value) || islogical(value)
    fputs(1, dice_numbers(value));
  elseif isstruct(value) && ~isscalar(value)
    fprintf(1, '  %s\n%s', dice_heading(value), dice_gap());
    cellfun(@(name) fprintf(1, '    %s\n', name), fieldnames(value));
  elseif isstruct(value)
    dice_print_fields(fieldnames(value), cellfun(@dice_brief, struct2cell(value), 'UniformOutput', false));
  elseif isa(value, 'containers.Map')
    dice_print_fields({'Count'; 'KeyType'; 'ValueType'}, {sprintf('%d', value.Count); value.KeyType; value.ValueType});
  elseif isempty(value)
    return
  elseif ischar(value)
    cellfun(@(row) fputs(1, [dice_valid(row), "\n"]), dice_cells(value));
  elseif isa(value, 'string')
    fputs(1, dice_wrapped_grid(cellfun(@dice_brief, num2cell(value), 'UniformOutput', false)));
  elseif iscell(value)
    fputs(1, dice_wrapped_grid(dice_boxes(value)));
  elseif is_function_handle(value)
    fprintf(1, '    %s\n', dice_brief(value));
  else
    if ~any(strcmp(class(value), {'dice_datetime', 'RandStream'}))
      dice_differs(['the layout of a ', dice_class_name(value)]);
    end
    disp(value);
  end
end

function dice_print_fields(names, texts)
  width = max(cellfun('length', names));
  cellfun(@(name, text) fprintf(1, '    %*s: %s\n', width, name, text), names, texts);
end

function text = dice_grid(cells)
  % Texts in columns, each to the left of its own.
  lengths = dice_lengths(cells);
  lacks = num2cell(max(lengths, [], 1) - lengths);
  cells = cellfun(@(text, lack) ['    ', text, blanks(lack)], cells, lacks, 'UniformOutput', false);
  cells(:, end + 1) = {"\n"};
  text = [cells'{:}, ''];
end

function text = dice_wrapped_grid(cells)
  widths = 4 + max(dice_lengths(cells), [], 1);
  if sum(widths) > dice_window_width()
    dice_differs('the layout of cells or strings that are wider than the window');
  end
  text = dice_in_window(widths, @(chosen) dice_grid(cells(:, chosen)));
end

function boxes = dice_boxes(cells)
  % In a column, what is in brackets goes to the right, but a string and all else to the left.
  boxes = cellfun(@dice_boxed, cells, 'UniformOutput', false);
  lengths = dice_lengths(boxes);
  lacks = max(lengths, [], 1) - lengths;
  for i = 1:numel(boxes)
    box = boxes{i};
    place = [numel(box), 1, numel(box) - 1](1 + strncmp(box, '[', 1) + strncmp(box, '["', 2));
    boxes{i} = ['{', box(1:place), blanks(lacks(i)), box(place + 1:end), '}'];
  end
end

function text = dice_boxed(value)
  is_number = isnumeric(value) || islogical(value);
  if isscalar(value) && (is_number || isa(value, 'string'))
    text = ['[', dice_brief(value), ']'];
  elseif ~isempty(value) && ~iscell(value) && dice_is_listed(value)
    text = dice_brief(value);
  else
    text = [dice_size(value), ' ', dice_class_name(value)];
  end
end

function answer = dice_is_listed(value)
  % Whether a field or a cell shows the value itself, and not only its size.
  answer = isrow(value) && ~isstruct(value) && (~isobject(value) || isa(value, 'string'));
  if answer && ~ischar(value) && numel(value) > 10
    dice_differs('the layout of a long row in a field or a cell');
    answer = false;
  end
end

function text = dice_brief(value)
  % A value as one line, as a field shows it.
  if ischar(value) && (isrow(value) || isequal(size(value), [0, 0]))
    text = strrep(dice_quoted(value, ''''), "\n", '↵');
  elseif isequal(size(value), [0, 0]) && (isa(value, 'double') || iscell(value))
    text = {'[]', '{}'}{1 + iscell(value)};
  elseif isempty(value) || ~dice_is_listed(value)
    text = sprintf({'[%s %s]', '{%s %s}'}{1 + iscell(value)}, dice_size(value), dice_class_name(value));
  elseif is_function_handle(value)
    text = regexprep(func2str(value), {'^(?!@)', 'dice_(m|o|u\d*)_'}, {'@', ''}, 'emptymatch');
    if any(text == '(')
      dice_differs('the spelling of an anonymous function');
    end
  elseif iscell(value)
    items = cellfun(@dice_boxed, value, 'UniformOutput', false);
    text = ['{', strjoin(regexprep(items, '^(\d.*)', '[$1]'), '  '), '}'];
  elseif ~isscalar(value)
    items = cellfun(@dice_brief, num2cell(value), 'UniformOutput', false);
    text = ['[', strjoin(items, blanks(1 + 3 * isobject(value))), ']'];
  elseif isobject(value)
    text = strrep(dice_quoted(dice_held(value){1}, '"'), "\n", '↵');
  else
    text = strtrim(dice_numbers(value));
  end
end
