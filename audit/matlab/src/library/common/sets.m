% Sets and orders.

function [found, places] = dice_m_ismember(values, set, varargin)
  if nargin == 2 && nargout < 2
    if isnumeric(values) && isscalar(values) && isnumeric(set)
      found = any(values == set(:));
      return
    elseif (isreal(values) && isreal(set)) || (iscellstr(set) && ~isobject(values))
      found = ismember(values, set);
      return
    end
  end
  given = dice_form([{values, set}, varargin], 'ismember(values: any, set: any, by: "rows" = "")');
  if isobject(values) || isobject(set)
    [values, set] = deal(dice_cells(values), dice_cells(set));
  elseif ischar(set) && iscell(values)
    set = cellstr(set);
  end
  % Octave gives the last place of a value in the set, and MATLAB the first.
  if isempty(given.by)
    set = set(:);
    [found, places] = ismember(values, set(end:-1:1).');
  else
    [found, places] = ismember(values, set(end:-1:1, :), 'rows');
  end
  places(found) = rows(set) + 1 - places(found);
end

function [kept, firsts, places] = dice_o_unique(varargin)
  given = dice_form(varargin, 'unique(values: any, words...: "rows"|"sorted"|"stable"|"first"|"last")');
  words = given.words(~strncmp(given.words, 's', 1));
  [kept, firsts, places] = unique(given.values, words{:});
  [firsts, places] = deal(firsts(:), places(:));
  if any(strcmp(given.words, 'stable'))
    [firsts, order] = sort(firsts);
    if any(strcmp(words, 'rows'))
      kept = kept(order, :);
    else
      kept(:) = kept(order);
    end
    [~, moved] = sort(order);
    places = moved(places);
  end
end

function [common, in_first, in_second] = dice_o_intersect(varargin)
  % For 'stable', Octave 7 gives the places in the second array out of order.
  given = dice_form(varargin, 'intersect(first: any, second: any, words...: "rows"|"sorted"|"stable")');
  [common, in_first] = intersect(given.first, given.second, given.words{:});
  if nargout > 2
    [~, in_second] = dice_m_ismember(common, given.second, given.words{strcmp(given.words, 'rows')});
    in_second = in_second(:);
  end
end

function [sorted, order] = dice_o_sort(values, varargin)
  if nargin == 2 && any(strcmp(varargin{1}, {'ascend', 'descend'}))
    [sorted, order] = sort(values, varargin{1});
    return
  end
  given = dice_form([{values}, varargin], 'sort(values: any, over: count = [], direction: "ascend"|"descend" = [])');
  options = {given.over, given.direction};
  [sorted, order] = sort(values, options{~cellfun('isempty', options)});
end

function [sorted, order] = dice_o_sortrows(varargin)
  given = dice_form(varargin, 'sortrows(values: matrix|cell, keys: whole = [], directions: "ascend"|"descend"|cell = {})');
  keys = given.keys;
  if isempty(keys)
    keys = 1:size(given.values, 2);
  end
  [sorted, order] = sortrows(given.values, dice_directed(keys, given.directions));
end

function keys = dice_directed(keys, directions)
  % Columns to sort by, negative for those that descend.
  if ~isempty(directions)
    directions = cellstr(directions);
    if ~all(ismember(directions, {'ascend', 'descend'})) || ~any(numel(directions) == [1, numel(keys)])
      dice_refuse('sortrows in these directions');
    end
    keys = abs(keys(:)') .* (1 - 2 * strcmp(directions(:)', 'descend'));
  end
end

function [values, places] = dice_foremost(name, direction, values)
  given = dice_form(values, [name, '(values: real, count: count, over: count = [])']);
  if isempty(given.over) && isvector(given.values) && ~any(isnan(given.values))
    [values, places] = sort(given.values, direction);
    values = values(1:min(given.count, end));
    places = places(1:min(given.count, end));
    return
  end
  if isempty(given.values)
    dice_refuse('%s of an empty array', name);
  end
  [columns, shaped] = dice_columns(given.values, given.over);
  starts = rows(columns) * (0:size(columns, 2) - 1);
  [sorted, places] = sort(columns, 1, direction);
  [~, nan_last] = sort(isnan(sorted), 1);
  places = places(nan_last(1:min(given.count, end), :) + starts);
  [values, places] = deal(shaped(columns(places + starts)), shaped(places));
end

function [values, places] = dice_m_maxk(varargin)
  [values, places] = dice_foremost('maxk', 'descend', varargin);
end

function [values, places] = dice_m_mink(varargin)
  [values, places] = dice_foremost('mink', 'ascend', varargin);
end

function orders = dice_m_perms(varargin)
  % Octave 7 orders the rows by the values, and MATLAB by their places.
  given = dice_form(varargin, 'perms(values: numeric|text|cell)');
  orders = given.values(:).'(perms(1:numel(given.values)));
end
