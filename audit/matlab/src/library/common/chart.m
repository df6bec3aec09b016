% The methods of dice_chart: the 'handle' that a chart returns, or a 'value' read back from one.
%
% Nothing is drawn, so such a value is unknown, and so is all that is worked out from it. It may go
% into another chart. To print it, or to decide by it, is refused, and a missing semicolon shows nothing.
% charts.rs adds a method for each
% operator, and for each function that the script calls.

function self = dice_chart(kind, binning)
  if nargin == 1
    binning = [];
  end
  self = class(struct('is_handle', strcmp(kind, 'handle'), 'binning', binning, 'closings', dice_closings(0)), 'dice_chart');
  superiorto('string');
end

function varargout = subsref(self, index)
  value = self;
  if strcmp(index(1).type, '.') && isobject(self.binning)
    value = dice_histogram_property(self.binning, index(1).subs);
  elseif strcmp(index(1).type, '.')
    value = dice_chart('value');
  end
  if numel(index) > 1
    value = subsref(value, index(2:end));
  end
  varargout(1:max(1, nargout)) = {value};
end

function self = subsasgn(self, index, value)
  names = {index(strcmp({index.type}, '.')).subs};
  if ~isa(self, 'dice_chart')
    self = value;
  elseif isobject(self.binning) && ~isempty(names)
    dice_change_histogram(self.binning, names{1}, value);
  end
end

function value = dice_m_get(self, varargin)
  value = dice_chart('value');
  if nargin == 2 && ischar(dice_plain(varargin{1}))
    value = subsref(self, substruct('.', dice_plain(varargin{1})));
  end
end

function dice_m_set(self, varargin)
  if isa(self, 'dice_chart') && isobject(self.binning)
    for i = 1:2:numel(varargin) - 1
      dice_change_histogram(self.binning, dice_plain(varargin{i}), varargin{i + 1});
    end
  end
end

function count = dice_m_morebins(self)
  count = dice_chart('value');
  dice_m_set(self, 'NumBins', count);
end

function count = dice_m_fewerbins(self)
  count = dice_m_morebins(self);
end

function count = dice_count(self)
  count = length(self);
end

function count = length(self)
  count = self;
  if self.is_handle
    dice_differs('the number of objects in a chart');
    count = 1;
  end
end

function answer = isempty(self)
  answer = self;
  if self.is_handle
    answer = false;
  end
end

function last = end(~, ~, ~)
  last = 1;
end

function joined = horzcat(varargin)
  is_handle = @(part) builtin('isempty', part) || (isa(part, 'dice_chart') && part.is_handle);
  joined = dice_chart({'value', 'handle'}{1 + all(cellfun(is_handle, varargin))});
end

function joined = vertcat(varargin)
  joined = horzcat(varargin{:});
end

function answer = ishandle(self)
  answer = true;
  if dice_closings(0) > self.closings
    dice_differs('whether a chart is still open');
  end
end

function answer = isvalid(self)
  answer = ishandle(self);
end

function answer = isgraphics(self)
  answer = ishandle(self);
end

function delete(~)
  dice_closings(1);
end

function value = logical(~)
  dice_refuse_chart_value();
end

function value = subsindex(~)
  dice_refuse_chart_value();
end

function dice_show(~, ~)
  dice_differs('the display of a chart or of a value from one, which is left out,');
end

function dice_m_disp(self)
  if ~self.is_handle
    dice_refuse_chart_value();
  end
  dice_show('', self);
end

function dice_answer(self)
  dice_show('', self);
end
