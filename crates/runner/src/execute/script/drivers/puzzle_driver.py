# Watches a Python script, and calls its functions for the runner. ../driver.rs has the protocol.
import builtins, collections.abc, gc, json, numbers, opcode, os, sys, time, types

typed, stop_at, scratch = (os.environ.pop("RUNNER_" + key) for key in ("TYPED", "STOP_AT", "SCRATCH"))
requests = open(os.dup(0), encoding="utf-8")
events = open(os.dup(1), "w", encoding="utf-8", errors="replace")
os.dup2(os.open(typed, os.O_RDONLY), 0)
getattr(sys, "set_int_max_str_digits", abs)(0)
LIBRARY, DRIVER, main_pid = os.path.dirname(os.__file__) + os.sep, __file__, os.getpid()
VARARGS, VARKEYWORDS, GENERATOR = 4, 8, 32
named, by_code, spent, made, stack = {}, {}, collections.Counter(), {}, []


def plain(value):
    """What JSON cannot hold, as what it can."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Number):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, collections.abc.Set):
        return sorted(value)
    return list(value) if isinstance(value, collections.abc.Iterable) else str(value)


def untouched(value):
    """The same, with no iterator used up and none of the script's own code run."""
    if callable(value):
        return "&" + name_of(value)
    return plain(value) if hasattr(value, "tolist") or isinstance(value, (set, range, collections.deque, numbers.Number)) else "an object"


encode, glimpse = (json.JSONEncoder(default=way, allow_nan=False, ensure_ascii=False).encode for way in (plain, untouched))


def emit(kind, text):
    for stream in (sys.stdout, sys.__stdout__):
        if not getattr(stream, "closed", True):
            stream.flush()
    events.write(f'\0\1runner{{"{kind}":{text}}}\n')
    events.flush()


def is_own(file):
    return not (file.startswith(("<", LIBRARY)) or "-packages" + os.sep in file or file == DRIVER)


def name_of(function):
    name = getattr(function, "__qualname__", "").rpartition("<locals>.")[2]
    names = (key for key, value in vars(module).items() if value is function)
    return next(names, f"lambda@{function.__code__.co_firstlineno}") if name == "<lambda>" else name


def mould(sample):
    """What gives JSON's lists the types that they have in `sample`, unless they have them already."""
    is_array = hasattr(sample, "shape") and hasattr(sample, "__len__")
    if not (is_array or isinstance(sample, (list, tuple, set, collections.deque))):
        return None
    parts = [] if is_array else [mould(item) for item, _ in zip(sample, range(8))]
    make = sys.modules["numpy"].array if is_array else getattr(sample, "_make", type(sample))
    if make is list and not any(parts):
        return None
    part = lambda at: parts and parts[min(at, len(parts) - 1)] or (lambda item: item)
    return lambda value: make([part(at)(item) for at, item in enumerate(value)]) if isinstance(value, list) else value


class Function:
    def __init__(self, name, call):
        taken = sum(other.partition("#")[0] == name for other in named)
        self.name, self.call, self.object, self.mould = name + f"#{taken + 1}" * bool(taken), call, (), None
        named[self.name] = self


def function_of(frame):
    """A frame knows only its code, which the closures of one `def` share."""
    code, values, known = frame.f_code, frame.f_locals, by_code.setdefault(frame.f_code, [])
    cells = lambda function: zip(code.co_freevars, function.__closure__ or ())
    fits = lambda function: all(name not in values or cell.cell_contents is values[name] for name, cell in cells(function))
    if not any(fits(function.call) for function in known):
        spent[code] += 1000
        call = next(f for f in gc.get_referrers(code) if isinstance(f, types.FunctionType) and fits(f))
        known.append(Function(name_of(call), call))
    return next(function for function in known if fits(function.call))


def arguments_of(frame):
    code, values = frame.f_code, frame.f_locals
    names = iter(code.co_varnames)
    positional = [values[next(names)] for _ in range(code.co_argcount)]
    keywords = {name: values[name] for _, name in zip(range(code.co_kwonlyargcount), names)}
    positional += values[next(names)] if code.co_flags & VARARGS else ()
    return positional, {**keywords, **(values[next(names)] if code.co_flags & VARKEYWORDS else {})}


def enter(frame):
    code, caller, function, (positional, keywords) = frame.f_code, frame.f_back, function_of(frame), arguments_of(frame)
    for default in reversed(function.call.__defaults__ or ()):
        if positional[-1] is not default or code.co_flags & VARARGS:
            break
        positional.pop()
    origin = None
    if positional and isinstance(getattr(type(positional[0]), function.call.__name__, None), types.FunctionType) or code.co_varnames[:1] == ("cls",):
        owner = positional.pop(0)
        function.object, origin = function.object or (owner,), None if isinstance(owner, type) else made.get(id(owner), [])
    function.mould = mould(positional) or function.mould
    if function.name == stop_at:
        serve(False)
    next_step = next(step for step in caller.f_code.co_code[caller.f_lasti + 2 :: 2] if step != opcode.opmap.get("CACHE"))
    context = "Void" if next_step == opcode.opmap["POP_TOP"] else "Scalar"
    call = glimpse({"function": function.name, "depth": len(stack), "context": context, "arguments": [origin, positional, keywords]})
    spent[code] += len(call)
    emit("Call", call)
    stack.append(frame)


def trace(frame, event, result):
    """Reports a call, unless it is recursive, inside a constructor, or of a function that has been seen enough."""
    code = frame.f_code
    try:
        if event == "return" and stack and stack[-1] is frame:
            stack.pop()
            is_lazy = code.co_flags & GENERATOR or isinstance(result, collections.abc.Iterator)
            emit("Return", glimpse([len(stack), [] if is_lazy else [result]]))
        elif event != "call" or spent[code] > 20_000 or os.getpid() != main_pid:
            pass
        elif code.co_name == "__init__" and (is_own(code.co_filename) or code.co_filename == "<string>"):
            owner, *given = arguments_of(frame)[0]
            if not stack or stack[-1].f_code.co_name != "__init__":
                made[id(owner)], spent[code] = json.loads(glimpse(given)), spent[code] + 100
                stack.append(frame)
        elif not (is_own(code.co_filename) and code.co_flags & 1) or code.co_name.startswith(("<", "__")) and code.co_name not in ("<lambda>", "__call__"):
            spent[code] = sys.maxsize
        elif all(outer.f_code.co_name != "__init__" and (outer.f_code is not code or code.co_freevars) for outer in stack):
            enter(frame)
    except Exception:
        pass  # Watching must not change what the script does.


def existing():
    """Each function and method, with its parameters. Those of a constructor come first."""
    import inspect

    def parameters(function):
        return [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls") and p.kind != p.VAR_KEYWORD]

    def caller(function):
        own = parameters(function)
        keywords = [] if any(p.kind == p.VAR_POSITIONAL for p in own) else [p.name for p in own if p.kind == p.KEYWORD_ONLY]
        count = len(own) - len(keywords) if keywords else sys.maxsize
        frozen = lambda value: tuple(map(frozen, value)) if isinstance(value, list) else value
        given_as = frozen if hasattr(function, "cache_info") else lambda value: value
        return lambda *given, on=(): function(*on, *map(given_as, given[:count]), **dict(zip(keywords, given[count:])))

    def entry(name, owner, function):
        needs = [p for p in parameters(owner) if p.default is p.empty or not parameters(function)] if owner else []
        call, make = caller(function), owner and caller(owner)
        named.pop(name, None)
        Function(name, (lambda *given: call(*given[len(needs) :], on=[make(*given[: len(needs)])])) if owner else call)
        return {"name": name, "parameters": ["*" * (p.kind == p.VAR_POSITIONAL) + p.name for p in needs + parameters(function)]}

    is_ours = lambda value: inspect.isroutine(value) and is_own(getattr(getattr(inspect.unwrap(value), "__code__", None), "co_filename", "<"))
    for name, value in list(vars(module).items()):
        if inspect.isclass(value) and value.__module__ == "__main__" and not hasattr(value, "assertEqual"):
            for member, raw in vars(value).items():
                if is_ours(getattr(value, member, None)) and (member == "__call__" or not member.startswith("__")):
                    yield entry(f"{name}.{member}", None if isinstance(raw, (staticmethod, classmethod)) else value, getattr(value, member))
        elif is_ours(value):
            yield entry(name, None, value)


def described(error):
    import traceback

    places = [f"\nat {frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__) if is_own(frame.filename)]
    return "".join(traceback.format_exception_only(type(error), error)).rstrip() + "".join(places[-1:])


def answer(name, wanted, arguments):
    function, (origin, positional, keywords), pid = named[name], json.loads(arguments), os.getpid()
    returned, error, start = "null", None, time.perf_counter()
    try:
        positional = function.mould(positional) if function.mould else positional
        owner = function.object if origin is None else [type(function.object[0])(*origin)]
        result = function.call(*owner, *positional, **keywords)
        if wanted == "Argument":
            result = next((argument for argument in positional if isinstance(argument, (list, dict))), None)
        returned = encode(None if wanted == "List" and not isinstance(result, tuple) else result)
    except MemoryError:
        raise
    except BaseException as failure:
        if os.getpid() != pid:
            raise
        error = None if isinstance(failure, SystemExit) and not failure.code else described(failure)
    emit("Reply", f"[{returned},{encode(error) if error else 'null'},false,{time.perf_counter() - start}]")


def serve(stopped):
    global main_pid
    sys.setprofile(None)
    functions = list(existing()) if scratch else []
    os.chdir(scratch or ".")
    emit("Ready", encode([stopped, os.path.sameopenfile(0, os.open(typed, os.O_RDONLY)) and os.lseek(0, 0, os.SEEK_CUR) > 0, functions]))
    for line in requests:
        explores, *request = line.split("\t", 3)
        if explores == "false":
            answer(*request)
        elif os.fork() == 0:
            main_pid = os.getpid()
            spent.clear()
            sys.setprofile(trace)
            answer(*request)
            os._exit(0)
        elif os.wait()[1]:
            emit("Reply", '[null,"it died",false,0]')
    os._exit(0)


def supply_what_leetcode_imports():
    for library in "typing string re collections heapq bisect copy math random itertools functools operator".split():
        library = __import__(library)
        vars(builtins).setdefault(library.__name__, library)
        for name in getattr(library, "__all__", [name for name in vars(library) if name[0] != "_"]):
            if name not in vars(builtins) or getattr(vars(builtins)[name], "__module__", "") == "typing" and library is collections:
                setattr(builtins, name, getattr(library, name))


del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
driver, module = sys.modules["__main__"], types.ModuleType("__main__")
sys.modules["__main__"], module.__file__, module.__builtins__ = module, os.path.abspath(sys.argv[0]), builtins
stopped = True
try:
    with open(sys.argv[0], "rb") as source:
        script = compile(source.read(), sys.argv[0], "exec")
    if "Solution" in script.co_consts:
        supply_what_leetcode_imports()
    sys.setprofile(trace)
    exec(script, vars(module))
    stopped = False
except BaseException as error:
    sys.setprofile(None)
    if os.getpid() != main_pid or isinstance(error, MemoryError):
        raise
    if isinstance(error, (SyntaxError, ImportError)) and not named:
        sys.exit(described(error))
    print(described(error), file=sys.stderr, flush=True)
if os.getpid() == main_pid:
    serve(stopped)
