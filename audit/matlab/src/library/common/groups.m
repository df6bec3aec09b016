% Counting and gathering equal values.

function [counts, groups, percents] = dice_m_groupcounts(varargin)
  values = dice_form(varargin, 'groupcounts(values: any)').values;
  is_text = iscellstr(values) || isstring(values);
  if ~iscolumn(values) || ~(is_text || isreal(values)) || (~is_text && any(isnan(values)))
    dice_refuse('groupcounts of anything but a column of numbers or texts, with none missing');
  end
  [groups, ~, group] = unique(values);
  counts = accumarray(group(:), 1, [numel(groups), 1]);
  percents = 100 * counts / numel(values);
end

function varargout = dice_m_tabulate(varargin)
  values = dice_form(varargin, 'tabulate(values: vector|cell)').values(:);
  if iscellstr(values)
    [names, ~, group] = dice_o_unique(values(~cellfun('isempty', values)), 'stable');
  elseif iscell(values)
    dice_refuse('tabulate of cells that are not texts');
  elseif islogical(values)
    [names, ~, group] = unique(values);
    names = dice_cells(double(names));
  else
    group = double(values(~isnan(values)));
    if all(group >= 1 & group == fix(group))
      names = (1:max(group))';
    else
      [names, ~, group] = unique(group);
    end
  end
  varargout = dice_frequencies(names, accumarray(group(:), 1, [numel(names), 1]), nargout);
end

function results = dice_frequencies(names, counts, wanted)
  % What tabulate gives, or else prints if no result is `wanted`.
  figures = [counts, 100 * counts / sum(counts)];
  if wanted && iscell(names)
    results = {[names, num2cell(figures)]};
  elseif wanted
    results = {[names, figures]};
  else
    results = {};
    width = 5;
    if iscell(names)
      width = max([width; cellfun('length', names)]);
    elseif any(names ~= fix(names))
      dice_differs('the layout of tabulate');
    end
    lines = [dice_cells(names), num2cell(figures)]';
    fprintf(1, '  %*s    Count   Percent\n', width, 'Value');
    fprintf(1, sprintf('  %%%ds    %%5d    %%6.2f%%%%\\n', width), lines{:});
  end
end

function results = dice_o_accumarray(varargin)
  if nargin > 3
    work = dice_form(varargin, 'accumarray(places: whole|cell, values: any, sizes: whole, work: function|empty, rest...: any)').work;
    if ~isempty(work) && any(strcmp(func2str(work), {'max', 'min'}))
      % Octave's short cut for these two can leave NaN where no value goes.
      varargin{4} = @(values) work(values);
    end
  end
  results = accumarray(varargin{:});
end
