% The functions that print with a format. formats.m reads the format.

function count = dice_m_fprintf(varargin)
  file = 1;
  if isempty(varargin)
    dice_form(varargin, 'fprintf(format: any, values...: any)');
  elseif isnumeric(varargin{1})
    file = varargin{1};
    varargin(1) = [];
    if isempty(varargin) || ~isscalar(file) || ~any(file == [1; 2; fopen('all')])
      error('MATLAB:badfid_mx', '%s', 'fprintf needs a format, such as ''%d\n'', before a number.');
    end
  end
  text = dice_text(varargin{:});
  if file == 2
    dice_red(text);
  else
    fputs(file, text);
  end
  if nargout > 0
    count = numel(text);
  end
end

function text = dice_m_sprintf(varargin)
  if isempty(varargin)
    dice_form(varargin, 'sprintf(format: any, values...: any)');
  end
  text = dice_text(varargin{:});
  if isobject(varargin{1})
    text = dice_string(text);
  end
end

function before = dice_m_warning(varargin)
  % The last of the states that names a warning, or all, decides whether it is shown.
  persistent states = struct('identifier', 'all', 'state', 'on');
  [given, which] = dice_form(varargin, 'warning(state: "on"!|"off"!, identifier: text = ''all'')', ...
                             'warning(states: struct)', 'warning(message: text, values...: any)', 'warning()');
  if nargout > 0
    before = states;
  end
  if which == 1
    states(end + 1, 1) = struct('identifier', given.identifier, 'state', given.state);
  elseif which == 2
    states = [states; given.states(:)];
  elseif (which == 3 && any(strcmp(given.message, {'query', 'error'}))) || (which == 4 && nargout == 0)
    dice_refuse('warning, to ask about warnings or to make errors of them');
  elseif which == 3
    [identifier, message] = deal('', given.message);
    if nargin > 1 && ~isempty(regexp(message, '^[\w-]+(:[\w-]+)+$', 'once'))
      [identifier, message] = deal(message, dice_text(given.values{:}));
    elseif nargin > 1
      message = dice_text(varargin{:});
    end
    lastwarn(message, identifier);
    decisive = find(strcmp({states.identifier}, 'all') | strcmp({states.identifier}, identifier), 1, 'last');
    if ~isempty(message) && strcmp(states(decisive).state, 'on')
      dice_red(['Warning: ', message, char(10)]);
    end
  end
end
