/** Calls what `py>` names, with a module `digdag` like Digdag's. Its arguments: the name, the input, the output. */
export const PY_PROGRAM = `
import importlib, inspect, json, os, sys, traceback, types

class Env:
    def __init__(self, params):
        self.params = params
        self.store_params, self.export_params, self.subtask_config = {}, {}, {}
        self.subtask_index = 0

    def store(self, params=(), **more):
        self.store_params.update(params, **more)

    def export(self, params=(), **more):
        self.export_params.update(params, **more)

    def add_subtask(self, function=None, **params):
        step = {"py>": function.__module__ + "." + function.__qualname__} if callable(function) else function
        self.subtask_config["+subtask%d" % self.subtask_index] = dict(step or {}, **params)
        self.subtask_index += 1

def call(function, params):
    wanted = inspect.signature(function).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values())
    return function(**{name: value for name, value in params.items() if takes_all or name in wanted})

def find(name, params):
    owner, _, last = name.rpartition(".")
    if not owner:
        raise ValueError("py> takes module.function or module.Class.method, not " + name)
    try:
        target = getattr(importlib.import_module(owner), last)
    except ModuleNotFoundError as error:
        if error.name != owner or "." not in owner:
            raise
        module, _, class_name = owner.rpartition(".")
        return getattr(call(getattr(importlib.import_module(module), class_name), params), last)
    return call(target, params).run if inspect.isclass(target) else target

def main(name, input_path, output_path):
    with open(input_path, encoding="utf-8") as file:
        env = Env(json.load(file))
    sys.modules["digdag"] = types.ModuleType("digdag")
    sys.modules["digdag"].env = env
    sys.path[0] = os.getcwd()
    del sys.argv[1:]
    try:
        call(find(name, env.params), env.params)
        made = {"stored": env.store_params, "exported": env.export_params, "added": env.subtask_config}
        output, status = json.dumps(made, allow_nan=False), 0
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        output, status = json.dumps({"error": "%s: %s" % (type(error).__name__, error)}), 1
    with open(output_path, "w") as file:
        file.write(output)
    sys.exit(status)

if __name__ == "__main__":
    main(*sys.argv[1:])
`;
