% How a stand-in declares the calls that it implements, and refuses every other.
%
%   given = dice_form(varargin, 'pad(texts: texts, width: count = []; Side: "left"|"right" = "right")');
%
% The first form that fits gives a struct with a field for each name. Before the semicolon,
% arguments come in order: one with a default is passed over if the next argument is not of its
% kind, and `sizes...: whole` takes as many as fit, as a cell array. After the semicolon come
% name-value options, [] if they have no default. A kind is one or more of these, joined by |:
%
%   a name from dice_kinds   the argument as it is
%   "word"                   that word or a start of it, in any case; the field is the whole word
%   "word"!                  only the whole word
%
% An option's name may be shortened as a word may. A default has no comma or semicolon in it.

function kinds = dice_kinds()
  is_real = @(value) (isnumeric(value) || islogical(value)) && isreal(value);
  is_whole = @(value) is_real(value) && all(value(:) == fix(value(:)));
  is_text = @(value) ischar(value) && (isrow(value) || isempty(value));
  kinds = struct( ...
    'any', @(value) true, ...
    'numeric', @(value) isnumeric(value) || islogical(value), ...
    'real', is_real, ...
    'double', @(value) isa(value, 'double') && isreal(value), ...
    'whole', is_whole, ...
    'matrix', @(value) is_real(value) && ismatrix(value), ...
    'vector', @(value) is_real(value) && isvector(value), ...
    'number', @(value) is_real(value) && isscalar(value), ...
    'count', @(value) is_whole(value) && isscalar(value) && value >= 0, ...
    'flag', @(value) isscalar(value) && is_real(value) && (value == 0 || value == 1), ...
    'empty', @(value) isnumeric(value) && isempty(value), ...
    'text', is_text, ...
    'texts', @(value) is_text(value) || iscellstr(value), ...
    'cell', @iscell, ...
    'struct', @isstruct, ...
    'function', @is_function_handle);
end

function [given, which] = dice_form(values, varargin)
  persistent written parsed
  for which = 1:numel(varargin)
    place = find(strcmp(varargin{which}, written), 1);
    if isempty(place)
      written{end + 1} = varargin{which};
      parsed{end + 1} = dice_parsed_form(varargin{which});
      place = numel(parsed);
    end
    [fits, given] = dice_fit(values, parsed{place});
    if fits
      return
    end
  end
  shown = cellfun(@dice_argument, values, 'UniformOutput', false);
  dice_refuse('%s(%s)', strtok(varargin{1}, '('), strjoin(shown, ', '));
end

function dice_refuse(varargin)
  % Stops the script at something that MATLAB may allow. The text names that thing.
  error('dice:refused', '%s', sprintf(varargin{:}));
end

function text = dice_argument(value)
  if ischar(value) && isrow(value) && numel(value) <= 30
    text = ['''', value, ''''];
  elseif isscalar(value) && (isa(value, 'double') || islogical(value))
    text = mat2str(value, 5);
  else
    text = [dice_size(value), ' ', class(value)];
  end
end

function form = dice_parsed_form(written)
  % Only built-in functions are used, since Octave takes milliseconds to load each of its others.
  lists = [regexp(written(find(written == '(', 1) + 1:end - 1), ';', 'split'), {''}];
  form = struct('defaults', struct());
  for list = {'ordered', 'options'; lists{1:2}}
    parameters = cellfun(@dice_parsed_parameter, regexp(list{2}, '[^ ,][^,]*', 'match'), 'UniformOutput', false);
    form.(list{1}) = parameters;
    for parameter = parameters
      form.defaults.(parameter{1}.name) = parameter{1}.default;
    end
  end
  form.names = cellfun(@(option) option.name, form.options, 'UniformOutput', false);
end

function parameter = dice_parsed_parameter(written)
  persistent kinds = dice_kinds();
  parts = regexp(written, '^(?<name>\w+)(?<dots>\.*): *(?<kind>[^=]*[^= ]) *=?(?<default>.*)', 'names');
  choices = regexp(parts.kind, '\|', 'split');
  is_word = strncmp(choices, '"', 1);
  parameter.name = parts.name;
  parameter.repeats = ~isempty(parts.dots);
  parameter.is_optional = parameter.repeats || ~isempty(parts.default);
  parameter.tests = cellfun(@(name) kinds.(name), choices(~is_word), 'UniformOutput', false);
  parameter.words = regexprep(choices(is_word), '["!]', '');
  parameter.shortens = cellfun(@(word) word(end) ~= '!', choices(is_word));
  parameter.default = {[], {}}{1 + parameter.repeats};
  if ~isempty(parts.default)
    parameter.default = eval(parts.default);
  end
end

function [fits, given] = dice_fit(values, form)
  given = form.defaults;
  next = 1;
  count = numel(values);
  for each = form.ordered
    parameter = each{1};
    fits = false;
    while next <= count
      [fits, value] = dice_of_kind(values{next}, parameter);
      next = next + fits;
      if fits && parameter.repeats
        given.(parameter.name){end + 1} = value;
        continue
      elseif fits
        given.(parameter.name) = value;
      end
      break
    end
    if ~fits && ~parameter.is_optional
      return
    end
  end
  fits = mod(count - next, 2) == 1;
  while fits && next < count
    place = dice_word_place(dice_plain(values{next}), form.names, true);
    fits = isscalar(place);
    if fits
      [fits, given.(form.names{place})] = dice_of_kind(values{next + 1}, form.options{place});
    end
    next = next + 2;
  end
end

function [fits, value] = dice_of_kind(value, parameter)
  if ~isempty(parameter.words)
    place = dice_word_place(dice_plain(value), parameter.words, parameter.shortens);
    if isscalar(place)
      fits = true;
      value = parameter.words{place};
      return
    end
  end
  fits = false;
  for test = parameter.tests
    fits = fits || test{1}(value);
  end
end

function place = dice_word_place(text, words, shortens)
  % The word that the text is, or else each that it starts.
  place = [];
  if ischar(text) && isrow(text)
    place = find(strcmpi(text, words), 1);
    if isempty(place)
      place = find(strncmpi(text, words, numel(text)) & shortens);
    end
  end
end
