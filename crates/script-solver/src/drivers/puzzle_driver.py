# Runs a Python script for the runner, and calls its functions. ../driver.rs has the protocol.
from __future__ import annotations

import _ast, atexit, builtins, collections.abc, gc, json, numbers, opcode, os, sys, time, types

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

    # Calls a function on a flat list of arguments.
    Caller = Callable[[list[Any]], Any]

TYPED, MODE, STOP_AT, SCRIPT = (os.environ.pop("RUNNER_" + key) for key in ("TYPED", "MODE", "STOP_AT", "SCRIPT"))
LIBRARY, DRIVER = os.path.dirname(os.__file__) + os.sep, __file__
IS_FUNCTION, VARARGS, VARKEYWORDS = 1, 4, 8
# What one function may spend on being reported: a unit for each character, and more for each call.
BUDGET = 50_000

requests = open(os.dup(0), encoding="utf-8")
events = open(os.dup(1), "w", encoding="utf-8", errors="replace")
os.dup2(os.open(TYPED, os.O_RDONLY), 0)
main_pid = os.getpid()
# For each function: how to call it as it is listed, and then as the script called it each time.
callers: dict[str, list[Caller | None]] = {}
closures: dict[types.CodeType, list[tuple[str, types.FunctionType]]] = {}
spent: collections.Counter[types.CodeType] = collections.Counter()
# By the id of an object, what its constructor was given.
constructed: dict[int, list[Any]] = {}
stack: list[types.FrameType] = []


def as_json(value: Any) -> Any:
    """What JSON cannot hold, as what it can."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Number):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, collections.abc.Set):
        return sorted(value)
    return list(value) if isinstance(value, collections.abc.Iterable) else str(value)


def without_effects(value: Any) -> Any:
    """The same, with no iterator used up and none of the script's own code run."""
    is_inert = hasattr(value, "tolist") or isinstance(value, (set, range, collections.deque, numbers.Number))
    return as_json(value) if is_inert else "an object"


to_json = json.JSONEncoder(default=as_json, ensure_ascii=False).encode
peek = json.JSONEncoder(default=without_effects, allow_nan=False, ensure_ascii=False).encode


def encode(value: Any) -> str:
    """JSON, in which infinity and NaN are text."""
    text = to_json(value)
    if "Infinity" in text or "NaN" in text:
        return to_json(json.loads(text, parse_constant=lambda word: str(float(word))))
    return text


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if not getattr(stream, "closed", True):
            stream.flush()


def emit(kind: str, text: str) -> None:
    flush()
    events.write(f'\0\1runner{{"{kind}":{text}}}\n')
    events.flush()


def is_own(file: str) -> bool:
    return not (file.startswith(("<", LIBRARY)) or "-packages" + os.sep in file or file == DRIVER)


def describe(error: BaseException) -> str:
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_own(frame.filename)]
    place = f"\nat {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
    return "".join(traceback.format_exception_only(type(error), error)).rstrip() + place


def converter(sample: Any) -> Callable[[Any], Any] | None:
    """What gives JSON's lists the types that they have in `sample`, unless they have them already."""
    is_array = hasattr(sample, "shape") and hasattr(sample, "__len__")
    if not (is_array or isinstance(sample, (list, tuple, set, collections.deque))):
        return None
    parts = [] if is_array else [converter(item) for item, _ in zip(sample, range(8))]
    make = sys.modules["numpy"].array if is_array else getattr(sample, "_make", type(sample))
    if make is list and not any(parts):
        return None

    def convert_item(at: int, item: Any) -> Any:
        part = parts[min(at, len(parts) - 1)] if parts else None
        return part(item) if part else item

    return lambda value: make([convert_item(*pair) for pair in enumerate(value)]) if isinstance(value, list) else value


def caller(function: Callable[..., Any], keywords: list[str], owner: Any = None, for_constructor: int | None = None) -> Caller:
    """The last arguments go to `keywords`. With `for_constructor`, so many of the first make a new `owner`."""

    def call(values: list[Any]) -> Any:
        positional, named = values[: len(values) - len(keywords)], values[len(values) - len(keywords) :]
        if for_constructor is not None:
            positional = [owner(*positional[:for_constructor]), *positional[for_constructor:]]
        elif owner is not None:
            positional = [owner, *positional]
        return function(*positional, **dict(zip(keywords, named)))

    return call


def function_of(frame: types.FrameType) -> tuple[str, types.FunctionType]:
    """A frame knows only its code, which the closures of one `def` share."""
    code, values, known = frame.f_code, frame.f_locals, closures.setdefault(frame.f_code, [])

    def fits(function: types.FunctionType) -> bool:
        cells = zip(code.co_freevars, function.__closure__ or ())
        return all(name not in values or cell.cell_contents is values[name] for name, cell in cells)

    if not any(fits(function) for _, function in known):
        spent[code] += BUDGET // 10
        function = next(one for one in gc.get_referrers(code) if isinstance(one, types.FunctionType) and fits(one))
        name = function.__qualname__.rpartition("<locals>.")[2]
        if name.endswith("<lambda>"):
            name = next((key for key, value in vars(module).items() if value is function), f"lambda@{code.co_firstlineno}")
        namesakes = sum(other.partition("#")[0] == name for other in callers)
        name += f"#{namesakes + 1}" if namesakes else ""
        callers[name] = [None]
        known.append((name, function))
    return next(pair for pair in known if fits(pair[1]))


def arguments_of(frame: types.FrameType) -> tuple[list[Any], dict[str, Any]]:
    code, values = frame.f_code, frame.f_locals
    names = iter(code.co_varnames)
    positional = [values[next(names)] for _ in range(code.co_argcount)]
    keywords = {name: values[name] for _, name in zip(range(code.co_kwonlyargcount), names)}
    positional += values[next(names)] if code.co_flags & VARARGS else ()
    return positional, {**keywords, **(values[next(names)] if code.co_flags & VARKEYWORDS else {})}


def report_call(frame: types.FrameType) -> None:
    code, (name, function), (positional, keywords) = frame.f_code, function_of(frame), arguments_of(frame)
    for default in reversed(function.__defaults__ or ()):
        if positional[-1] is not default or code.co_flags & VARARGS:
            break
        positional.pop()
    keywords = {key: value for key, value in keywords.items() if value is not (function.__kwdefaults__ or {}).get(key, frame)}
    owner, count = None, None
    if code.co_varnames[:1] == ("cls",) or positional and hasattr(type(positional[0]), function.__name__) and "." in name:
        owner = positional.pop(0)
        if constructed.get(id(owner)):
            count, positional = len(constructed[id(owner)]), constructed[id(owner)] + positional
            owner = type(owner)
    values = positional + list(keywords.values())
    convert, call = converter(values), caller(function, list(keywords), owner, count)
    steps = frame.f_back.f_code.co_code[frame.f_back.f_lasti + 2 :: 2]
    is_dropped = next(step for step in steps if step != opcode.opmap.get("CACHE")) == opcode.opmap["POP_TOP"]
    text = peek({"function": name, "depth": len(stack), "context": "Void" if is_dropped else "Scalar", "arguments": values})
    callers[name].append((lambda given: call(convert(given))) if convert else call)
    if f"{name} {len(callers[name]) - 1}" == STOP_AT:
        serve(0, False)
    spent[code] += 200 + len(text)
    emit("Call", text)


def trace(frame: types.FrameType, event: str, _: Any) -> Any:
    """Reports a call, unless it is recursive, inside a constructor, or of a function that has used its budget."""
    code = frame.f_code
    if event == "return" and stack and stack[-1] is frame and os.getpid() == main_pid:
        stack.pop()
        emit("Return", str(len(stack)))
    if event != "call" or spent[code] > BUDGET or frame.f_trace or os.getpid() != main_pid:
        return None
    if any(outer.f_code.co_name == "__init__" or outer.f_code is code and not code.co_freevars for outer in stack):
        return None
    is_special = code.co_name.startswith(("<", "__")) and code.co_name not in ("<lambda>", "__call__")
    try:
        if code.co_name == "__init__" and (is_own(code.co_filename) or code.co_filename == "<string>"):
            owner, *given = arguments_of(frame)[0]
            constructed[id(owner)] = json.loads(peek(given))
            spent[code] += 200
        elif is_own(code.co_filename) and code.co_flags & IS_FUNCTION and not is_special:
            report_call(frame)
        else:
            spent[code] = sys.maxsize
            return None
    except Exception:
        return None  # Watching must not change what the script does.
    stack.append(frame)
    frame.f_trace_lines = False
    return trace


def parameters_of(function: Any) -> list[str]:
    """They are read from its code, since an annotation may name what does not exist."""
    code = function.__code__
    count, named = code.co_argcount, code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    required = count - len(function.__defaults__ or ())
    names = [name + "?" * (at >= required) for at, name in enumerate(code.co_varnames[:count]) if name not in ("self", "cls")]
    return names + ["*rest"] * bool(code.co_flags & VARARGS) + [name for name in named if name not in (function.__kwdefaults__ or {})]


def mentions(code: types.CodeType) -> list[str]:
    return [*code.co_names, *(name for inner in code.co_consts if isinstance(inner, types.CodeType) for name in mentions(inner))]


def is_assigned(name: str) -> bool:
    """Whether the script gives this name a value outside its functions."""
    import dis

    return any(step.opname in ("STORE_NAME", "STORE_GLOBAL") and step.argval == name for step in dis.get_instructions(code))


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def listed(name: str, function: Any, owner: type | None = None) -> Iterator[dict[str, Any]]:
    """Describes a function of the script's own. What its constructor needs comes first."""
    inner = function
    while hasattr(inner, "__wrapped__"):
        inner = inner.__wrapped__
    if not hasattr(inner, "__code__") or not is_own(inner.__code__.co_filename):
        return
    own = parameters_of(inner)
    has_constructor = owner and hasattr(owner.__init__, "__code__")
    first = parameters_of(owner.__init__) if has_constructor else []
    first = [parameter for parameter in first if not parameter.endswith("?")]
    keywords = [key for key in inner.__code__.co_varnames[inner.__code__.co_argcount :] if key in own]
    call = caller(function, keywords, owner, len(first) if owner else None)
    callers.setdefault(name, [None])[0] = (lambda values: call(list(frozen(values)))) if hasattr(function, "cache_info") else call
    used = mentions(inner.__code__) + (mentions(owner.__init__.__code__) if has_constructor else [])
    unset = [name for name in used if name in code.co_names and name not in vars(module) and is_assigned(name)]
    yield {"name": name, "parameters": first + own, "mentions": used, "unset": unset}


def functions() -> Iterator[dict[str, Any]]:
    for name, value in list(vars(module).items()):
        if isinstance(value, type) and value.__module__ == "__main__" and not hasattr(value, "assertEqual"):
            for member, raw in vars(value).items():
                if member == "__call__" or not member.startswith("__"):
                    owner = None if isinstance(raw, (staticmethod, classmethod)) else value
                    yield from listed(f"{name}.{member}", getattr(value, member, None), owner)
        elif callable(value) and not isinstance(value, type):
            yield from listed(name, value)


def answer(name: str, like: str, wanted: str, arguments: str) -> None:
    values, pid, start = json.loads(arguments), os.getpid(), time.perf_counter()
    returned, is_tuple, error = "null", False, None
    try:
        if like == "0" and not callers.get(name, [None])[0]:
            list(functions())
        result = callers[name][min(int(like), len(callers[name]) - 1)](values)
        returned, is_tuple = encode(result), isinstance(result, tuple)
    except MemoryError:
        raise
    except BaseException as failure:
        if os.getpid() != pid:
            raise
        error = None if isinstance(failure, SystemExit) and not failure.code else describe(failure)
    argument = encode(next((value for value in values if isinstance(value, (list, dict))), None)) if "argument" in wanted else "null"
    emit("Reply", f"[{returned},{'true' if is_tuple else 'false'},{argument},{to_json(error) if error else 'null'},{time.perf_counter() - start}]")


def serve(status: int, is_early: bool) -> None:
    sys.settrace(None)
    has_read = os.path.sameopenfile(0, os.open(TYPED, os.O_RDONLY)) and os.lseek(0, 0, os.SEEK_CUR) > 0
    emit("Ended", to_json({"status": status, "is_early": is_early, "has_read": has_read, "is_leetcode": is_leetcode}))
    getattr(sys, "set_int_max_str_digits", abs)(0)
    for line in requests:
        kind, *request = line.split("\t", 4)
        if kind == "call":
            answer(*request)
        else:
            emit("Functions", to_json(list(functions())))
    os._exit(0)


def run_script(is_traced: bool) -> tuple[int, bool]:
    """Gives its exit status, and whether it stopped before its last line."""
    try:
        sys.settrace(trace if is_traced else None)
        exec(code, vars(module))
        return 0, False
    except BaseException as error:
        sys.settrace(None)
        if os.getpid() != main_pid or isinstance(error, MemoryError):
            raise
        if isinstance(error, SystemExit) and isinstance(error.code, (int, type(None))):
            return int(error.code or 0), True
        print(error.code if isinstance(error, SystemExit) else describe(error), file=sys.stderr)
        return 1, True


def run_and_serve() -> None:
    """The script's own exit handlers are a part of its run. Its libraries must go on working."""
    handlers, register = [], atexit.register

    def defer(handler: Any, *values: Any, **named: Any) -> Any:
        if not hasattr(handler, "__code__") or not is_own(handler.__code__.co_filename):
            return register(handler, *values, **named)
        handlers.append(lambda: handler(*values, **named))
        return handler

    atexit.register = defer
    ending = run_script(True)
    for handler in reversed(handlers):
        handler()
    serve(*ending)


def run_in_forks() -> None:
    """Imports the script's libraries once, and runs it in a fork for each request. It returns only in a fork."""
    global main_pid
    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, _ast.Import) else [getattr(node, "module", None)]
        for name in filter(None, names):
            own = os.path.join(script_folder, name.partition(".")[0])
            try:
                os.path.exists(own) or os.path.exists(own + ".py") or __import__(name)
            except Exception:
                pass  # The script will meet that error itself.
    gc.freeze()
    emit("Loaded", "null")
    for line in requests:
        _, is_traced, words = line.split("\t", 2)
        child = os.fork()
        if child == 0:
            main_pid, sys.argv[1:], status = os.getpid(), json.loads(words), 1
            os.lseek(0, 0, os.SEEK_SET)
            # This runs after the script's threads and its own handlers, and spares the rest of the shutdown.
            atexit.register(lambda: os.getpid() == main_pid and (flush(), os._exit(status)))
            status, _ = run_script(is_traced == "true")
            return
        emit("Ended", to_json({"status": os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}))


def only_defines_a_solution() -> bool:
    """Whether it has a `class Solution`, and besides only imports, definitions and constants."""

    def is_definition(node: _ast.stmt) -> bool:
        if isinstance(node, (_ast.Assign, _ast.AnnAssign)):
            return not node.value or "Solution" not in mentions(compile(_ast.Expression(node.value), "", "eval"))
        is_docstring = isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant)
        return is_docstring or isinstance(node, (_ast.Import, _ast.ImportFrom, _ast.FunctionDef, _ast.ClassDef))

    return any(getattr(node, "name", "") == "Solution" for node in tree.body) and all(map(is_definition, tree.body))


def serve_as_leetcode() -> None:
    """LeetCode's judge imports these for a solution, and allows deep recursion."""
    import importlib.util, threading

    libraries = "typing string re datetime collections heapq bisect copy math random statistics itertools functools operator".split()
    libraries += ["sortedcontainers"] * bool(importlib.util.find_spec("sortedcontainers"))
    for library in libraries:
        exec(f"from {library} import *", vars(module))
    exec(f"from builtins import *\nimport sys, json, {', '.join(libraries)}", vars(module))
    sys.setrecursionlimit(550_000)
    threading.stack_size(512 << 20)
    thread = threading.Thread(target=lambda: serve(*run_script(False)))
    thread.start()
    thread.join()


del sys.argv[0]
script_folder = os.path.dirname(os.path.realpath(SCRIPT))
if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    sys.path[0] = script_folder
driver, module = sys.modules["__main__"], types.ModuleType("__main__")
sys.modules["__main__"], module.__file__, module.__builtins__ = module, os.path.abspath(SCRIPT), builtins
try:
    with open(SCRIPT, "rb") as source:
        tree = compile(source.read(), SCRIPT, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    code = compile(tree, SCRIPT, "exec", dont_inherit=True)
except (SyntaxError, ValueError) as error:
    sys.exit(describe(error))
is_leetcode = only_defines_a_solution()
if MODE == "load":
    run_in_forks()
elif is_leetcode:
    serve_as_leetcode()
else:
    run_and_serve()
