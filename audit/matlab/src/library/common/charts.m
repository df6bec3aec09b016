% What the stand-ins for charts share. charts.rs writes one for each chart that a script calls.

function chart = dice_histogram(values)
  % A histogram remembers the arguments that decide its bins, so that they can be read back.
  if ~isempty(values) && isa(values{1}, 'dice_chart')
    values(1) = [];
  end
  first = find([cellfun('isclass', values, 'char'), true], 1);
  binning = values(1:first - 1);
  names = {'NumBins', 'BinEdges', 'BinWidth', 'BinLimits', 'BinMethod', 'Normalization', 'BinCounts', 'Categories'};
  for i = first:2:numel(values) - 1
    if ~isempty(dice_word_place(values{i}, names, true))
      binning = [binning, values(i:i + 1)];
    end
  end
  chart = dice_chart('handle', dice_binning(binning));
end

classdef dice_binning < handle
  % Every copy of a histogram's handle shares these arguments for histcounts.
  properties
    values
  end
  methods
    function self = dice_binning(values)
      self.values = values;
    end
  end
end

function value = dice_histogram_property(binning, name)
  % Anything that cannot be worked out is a value that only charts will take.
  value = dice_chart('value');
  try
    [heights, edges] = dice_m_histcounts(binning.values{:});
    switch name
      case 'Values'
        value = heights;
      case 'BinCounts'
        value = dice_m_histcounts(binning.values{1}, 'BinEdges', edges);
      case 'BinEdges'
        value = edges;
      case 'NumBins'
        value = numel(heights);
      case 'BinLimits'
        value = edges([1, end]);
      case 'BinWidth'
        value = {'nonuniform', edges(2) - edges(1)}{1 + all(abs(diff(edges, 2)) < 1e-9 * (edges(2) - edges(1)))};
      case 'Data'
        value = binning.values{1};
    end
  end
end

function dice_change_histogram(binning, name, value)
  if strcmpi(name, 'Normalization')
    binning.values(end + (1:2)) = {name, dice_plain(value)};
  elseif ~ischar(name) || any(regexpi(name, '^(bin|num|data|cat|norm)'))
    binning.values = {};
  end
end

function count = dice_count(value)
  % numel, in a script with charts. Octave calls a method named numel for its own indexing too.
  count = numel(value);
end

function name = dice_m_class(varargin)
  % These three have stand-ins so that a chart's methods for them leave our own use of them alone.
  name = regexprep(class(dice_form(varargin, 'class(value: any)').value), '^dice_', '');
end

function answer = dice_m_isa(varargin)
  varargin(2:end) = dice_plain(varargin(2:end));
  dice_form(varargin, 'isa(value: any, name: text)');
  answer = isa(varargin{:});
end

function answer = dice_m_isobject(varargin)
  answer = isobject(dice_form(varargin, 'isobject(value: any)').value);
end

function count = dice_closings(more)
  % How often the script has closed or cleared something, which may be any chart.
  persistent total
  count = total = sum(total) + more;
end

function values = dice_known(values)
  if isa(values, 'dice_chart')
    dice_refuse_chart_value();
  end
end

function dice_refuse_chart_value()
  dice_refuse('a value that it reads back from a chart');
end

function dice_leave_out_charts()
  % Ends a statement that only draws, where it needs what only the drawn chart would know.
  failure = lasterror();
  if ~strcmp(failure.message, 'a value that it reads back from a chart')
    rethrow(failure);
  end
end
