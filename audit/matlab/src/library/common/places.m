% MATLAB's functions that cut text, or add to it, at a mark: a place, or a text to find.
% They take strings themselves, since a string with no such mark gives a missing one.

function texts = dice_m_extractBefore(varargin)
  given = dice_form(dice_plain(varargin), 'extractBefore(texts: texts, marks: texts|whole)');
  texts = dice_at_marks(@(text, spans) text(1:spans(1) - 1), varargin{1}, given.marks, @(~) []);
end

function texts = dice_m_extractAfter(varargin)
  given = dice_form(dice_plain(varargin), 'extractAfter(texts: texts, marks: texts|whole)');
  texts = dice_at_marks(@(text, spans) text(spans(2) + 1:end), varargin{1}, given.marks, @(~) []);
end

function texts = dice_m_insertBefore(varargin)
  given = dice_form(dice_plain(varargin), 'insertBefore(texts: texts, marks: texts|whole, new: text)');
  texts = dice_at_marks(@(text, spans) dice_inserted(text, spans(1, :) - 1, given.new), varargin{1}, given.marks, @(text) text);
end

function texts = dice_m_insertAfter(varargin)
  given = dice_form(dice_plain(varargin), 'insertAfter(texts: texts, marks: texts|whole, new: text)');
  texts = dice_at_marks(@(text, spans) dice_inserted(text, spans(2, :), given.new), varargin{1}, given.marks, @(text) text);
end

function text = dice_inserted(text, places, new)
  pieces = mat2cell(text(:)', 1, diff([0, places, numel(text)]));
  text = strjoin(pieces, repmat({new}, size(places)));
end

function texts = dice_at_marks(work, texts, marks, if_none)
  % `work` gets a text, and a column of the first and last byte of each place where its mark is.
  if isnumeric(marks)
    marks = num2cell(marks);
  else
    marks = dice_cells(marks);
  end
  cells = dice_pairwise(@(text, mark) dice_at_mark(work, text, mark, if_none), dice_cells(texts), marks);
  if isobject(texts)
    texts = string(cells);
  else
    cells(~cellfun('isclass', cells, 'char')) = {''};
    texts = {cells, cells{1:min(1, end)}}{1 + ischar(texts)};
  end
end

function text = dice_at_mark(work, text, mark, if_none)
  spans = dice_spans(text, mark);
  if isempty(spans)
    text = if_none(text);
  else
    text = work(text, spans);
  end
end

function spans = dice_spans(text, mark)
  if ischar(mark) && ~isempty(mark)
    firsts = strfind(text, mark, 'overlaps', false)(:)';
    spans = [firsts; firsts + numel(mark) - 1];
    return
  end
  codes = dice_codes(text);
  if ischar(mark) || mark < 0 || mark > numel(codes) + 1
    dice_refuse('%s as a place in a text of %d characters', dice_argument(mark), numel(codes));
  end
  bytes = @(count) numel(dice_from_codes(codes(1:min(end, count))));
  spans = [bytes(mark - 1) + (mark > 0); bytes(mark)];
end

function texts = dice_m_extractBetween(varargin)
  options = '; Boundaries: "inclusive"|"exclusive")';
  [given, which] = dice_form(dice_plain(varargin), ['extractBetween(texts: texts, first: text, last: text', options], ...
                             ['extractBetween(texts: texts, first: count, last: count', options]);
  if which == 1
    inner = [dice_any_of(given.first), '(.*?)', dice_any_of(given.last)];
    pattern = {inner, ['(', inner, ')']}{1 + strcmp(given.Boundaries, 'inclusive')};
    cut = @(text) cellfun(@(tokens) [tokens{1:min(1, end)}, ''], regexp(text, pattern, 'tokens'), 'UniformOutput', false);
  else
    inset = strcmp(given.Boundaries, 'exclusive');
    cut = @(text) {dice_by_letter(@(text) text(given.first + inset:given.last - inset), text)};
  end
  lists = cellfun(cut, dice_cells(given.texts), 'UniformOutput', false);
  texts = dice_spread(lists, []);
  if isobject(varargin{1})
    texts = string(texts);
  end
end
