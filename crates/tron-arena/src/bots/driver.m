% Calls a Cody function on each board that comes in, and answers in one line: "ready" at first,
% then a letter, a description of what came instead, "error WHY" or "fatal WHY". See octave.rs.
crash_dumps_octave_core(false);

% The pipe is opened anew each time, since the bot may close all files. The bot may also clear all
% functions, so each function that is called after it locks itself in memory.
function tron_answer(text)
  mlock();
  text(text < 32) = " ";
  pipe = fopen("/dev/fd/3", "a");
  fprintf(pipe, "%s\n", text(1:min(end, 500)));
  fclose(pipe);
end

% The answer for an error of the bot. It is fatal if Octave lacks a function. Octave has the same
% error for an unset variable, so a name that the file assigns to is taken for a variable.
function text = tron_explain(failure)
  mlock();
  if nargin == 0
    return;
  end
  kind = "error ";
  if strcmp(failure.identifier, "Octave:undefined-function")
    name = strtok(failure.message, "'");
    assignment = ['\<' regexptranslate("escape", name) '\>([\w ,~]*\])? *=[^=]'];
    source = fileread(getenv("TRON_FILE"));
    source(source > 127) = " ";
    kind = merge(isempty(regexp(source, assignment)), "fatal ", kind);
  end
  text = [kind failure.message];
  if ~isempty(failure.stack) && failure.stack(1).line > 0
    text = sprintf("%s (in %s, line %d)", text, failure.stack(1).name, failure.stack(1).line);
  end
end

% Calls the file where it is, unless its name is no function's or means another.
function entrant = tron_load(file)
  [folder, name] = fileparts(file);
  warning("off", "Octave:function-name-clash");
  addpath(getenv("TRON_SPARE"), folder, "-end");
  if ~isvarname(name) || ~is_same_file(which(name), file)
    name = "tron_entrant";
  end
  entrant = str2func(name);
  nargin(entrant);
  % The spare copy is about to be removed, so Octave must keep the function that it has read.
  ignore_function_time_stamp("all");
  rmpath(getenv("TRON_SPARE"));
end

function tron_serve()
  mlock();
  try
    entrant = tron_load(getenv("TRON_FILE"));
  catch failure
    tron_answer(["fatal Octave cannot load it as a function: " failure.message]);
    return;
  end
  for generator = {@rand, @randn, @rande, @randg, @randp}
    generator{1}("state", str2double(getenv("TRON_SEED")));
  end
  tron_explain();
  tron_answer("ready");
  while numel(shape = fread(stdin, [1 2], "uint8")) == 2
    board = fread(stdin, shape, "int8");
    try
      move = entrant(board);
      if ~ischar(move)
        move = sprintf("a %dx%d %s", rows(move), columns(move), class(move));
      elseif ~(isscalar(move) && any(move == "NESW"))
        move = ["'" move(:)' "'"];
      end
    catch failure
      move = tron_explain(failure);
    end
    fflush(stdout);
    tron_answer(move);
  end
end

tron_serve();
