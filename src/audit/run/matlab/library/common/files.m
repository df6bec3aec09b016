% Reading and writing small data files.

function varargout = dice_m_load(name, varargin)
  [~, stem] = fileparts(name);
  if any(strcmp(stem, {'chirp', 'gong', 'handel', 'laughter', 'splat', 'train'})) && ~isfile([stem, '.mat'])
    % The sounds that come with MATLAB, as silence.
    data = struct('y', zeros(80000, 1), 'Fs', 8192);
  else
    data = load(strrep(name, '\', '/'), varargin{:});
  end
  varargout(1:nargout) = {data};
  if nargout == 0
    if ~isstruct(data)
      data = struct(stem, data);
    end
    for variable = fieldnames(data)'
      assignin('caller', variable{1}, data.(variable{1}));
    end
  end
end

function cells = dice_fields(name)
  lines = regexp(fileread(name), '[^\r\n]+', 'match');
  cells = regexp(strtrim(lines), '\s*[,;\t]\s*| +', 'split');
  cells = vertcat(cells{:});
end

function values = dice_m_readmatrix(name)
  values = str2double(dice_fields(name));
  values = values(find(~all(isnan(values), 2), 1):end, :);
end

function made = dice_m_readtable(name)
  cells = dice_fields(name);
  values = num2cell(cells(2:end, :), 1);
  numbers = cellfun(@str2double, values, 'UniformOutput', false);
  numeric = ~cellfun(@(column) any(isnan(column)), numbers);
  values(numeric) = numbers(numeric);
  made = dice_table(cells(1, :), values);
end

function dice_m_writelines(lines, name)
  file = fopen(name, 'w');
  fprintf(file, '%s\n', dice_cells(lines){:});
  fclose(file);
end

function dice_m_writematrix(values, name)
  dlmwrite(name, values, 'precision', 15);
end

function dice_m_writetable(rows, name)
  columns = cellfun(@dice_cells, dice_table_row(rows), 'UniformOutput', false);
  dice_m_writelines(dice_m_join([rows.Properties.VariableNames(:)'; columns{:}], ','), name);
end
