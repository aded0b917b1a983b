import { renderCode, withoutValuesInComments } from '@daywheel/core/parameters/render';
import { pathInProject } from '@daywheel/workflow/paths';
import type { Runner } from '../attempt';
import { commandFor, runPython } from '../scripts/python';
import { moveSecretsToEnvironment, SECRET_VARIABLE } from '../scripts/secret-variables';

const INLINE_FILE = '.daywheel-script.py';

// Secrets go into the parsed program, so they work inside any string literal, or bare, and are never code.
const WITH_SECRETS = `
def main():
    import ast, os, re, sys
    secret = re.compile(r"${SECRET_VARIABLE.source}")

    class Fill(ast.NodeTransformer):
        def visit_Constant(self, node):
            if isinstance(node.value, str):
                node.value = secret.sub(lambda match: os.environ[match[0]], node.value)
            elif isinstance(node.value, bytes):
                node.value = re.sub(secret.pattern.encode(), lambda match: os.environb[match[0]], node.value)
            return node

        def visit_Name(self, node):
            is_secret = secret.fullmatch(node.id)
            return ast.copy_location(ast.Constant(os.environ[node.id]), node) if is_secret else node

    path = globals()["__file__"] = os.path.abspath(sys.argv.pop())
    sys.argv[0], sys.path[0] = path, os.path.dirname(path)
    with open(path, "rb") as source:
        return compile(Fill().visit(ast.parse(source.read(), path)), path, "exec")

exec(globals().pop("main")())`;

export const runPythonTask: Runner<'python'> = async (attempt, python) => {
  const { folder } = attempt.version;
  const program: Exclude<typeof python, string> = typeof python === 'string' ? { code: python } : python;
  const { file = INLINE_FILE, interpreter } = program;
  const source = program.code ?? (await attempt.readText(file));
  const variables = await attempt.variables();
  const secret = await attempt.taskSecrets();
  const rendered = renderCode(withoutValuesInComments(source, 'python'), variables);
  attempt.showCode(rendered);
  await attempt.useContainer(attempt.version.definition);

  const { code, env } = moveSecretsToEnvironment(rendered, secret);
  const isAsStored = file !== INLINE_FILE && code === source;
  const script = { content: Buffer.from(code), executable: false };
  return runPython(attempt, {
    python: interpreter === undefined ? undefined : commandFor(interpreter),
    args: [...(code === rendered ? [] : ['-c', WITH_SECRETS]), `./${file}`],
    env: { ...attempt.environment(variables, secret), ...env },
    files: isAsStored ? undefined : new Map([[pathInProject(folder, file), script]]),
  });
};
