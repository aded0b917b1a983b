// dbt's syntax for selecting nodes, with the meaning that its own `graph/selector_methods.py` gives it.
import { msg, sentences } from '../../messages/message';
import { Refusal } from '../../refusal';
import { suggestion } from '../../suggestion';
import { isMap } from '../fields';
import { textFits } from '../file-patterns';
import { type DbtNode, isTest, type Manifest } from './manifest';

type Method = (node: DbtNode, value: string, context: { keys: string[]; project?: string }) => boolean;

const CRITERION = /^(?<family>@)?(?:(?<up>\d*)\+)?(?:(?<method>[\w.]+):)?(?<value>.*?)(?:\+(?<down>\d*))?$/;

const isVersioned = (node: DbtNode): boolean =>
  node.resource_type === 'model' && (node.version ?? null) !== null;
const pathOf = (node: DbtNode): string => (node.original_file_path ?? '').replaceAll('\\', '/');
export const fileOf = (node: DbtNode): string => pathOf(node).split('/').at(-1)!;

function fitsFqn(fqn: string[], value: string, hasVersion: boolean): boolean {
  const wanted = value.split('.');
  if (fqn.at(hasVersion ? -2 : -1) === value) return true;
  if (hasVersion && fqn.slice(-2).join('_') === wanted.slice(-2).join('_')) return true;
  const parts = fqn.join('.').split('.');
  if (parts.length < wanted.length) return false;
  for (const [at, part] of wanted.entries()) {
    if (/[*?[\]]/.test(part)) return textFits(parts.slice(at).join('.'), wanted.slice(at).join('.'));
    if (parts[at] !== part) return false;
  }
  return true;
}

/** Whether a pattern names the file or a folder above it. */
function liesIn(path: string[], [first, ...rest]: string[]): boolean {
  if (first === undefined) return true;
  if (first === '**') return path.some((_, at) => liesIn(path.slice(at), rest));
  return path.length > 0 && textFits(path[0]!, first) && liesIn(path.slice(1), rest);
}

/** For a name that may have its package before it. */
const named =
  (type: string): Method =>
  (node, value) => {
    const [name = '', inPackage = '*'] = value.split('.').reverse();
    return node.resource_type === type && textFits(node.name, name) && textFits(node.package_name, inPackage);
  };

const METHODS: Record<string, Method> = {
  fqn: (node, value) =>
    node.resource_type !== 'source' &&
    (fitsFqn(node.fqn, value, isVersioned(node)) || fitsFqn(node.fqn.slice(1), value, isVersioned(node))),
  tag: ({ tags }, value) => tags.some((tag) => textFits(tag, value)),
  path: (node, value, { project = node.package_name }) => {
    const pattern = value.split('/').filter((part) => part !== '' && part !== '.');
    const properties = node.patch_path?.split('://')[1]?.replaceAll('\\', '/').split('/');
    if (pattern.filter((part) => part === '**').length > 2) throw unsupported(value);
    const isItsProperties = properties?.length === pattern.length && liesIn(properties, pattern);
    return liesIn(pathOf(node).split('/'), pattern) || (isItsProperties && node.package_name === project);
  },
  file: (node, value) => textFits(fileOf(node), value) || textFits(fileOf(node).replace(/\.\w+$/, ''), value),
  package: (node, value, { project }) =>
    textFits(node.package_name, value === 'this' ? (project ?? value) : value),
  source: (node, value) => {
    const parts = value.split('.');
    const [table = '', source = '', inPackage = '*'] = (parts.length === 1 ? [value, '*'] : parts).reverse();
    return (
      named('source')(node, `${inPackage}.${table}`, { keys: [] }) && textFits(node.source_name ?? '', source)
    );
  },
  config: (node, value, { keys }) => {
    const setting = keys.reduce<unknown>((map, key) => (isMap(map) ? map[key] : undefined), node.config);
    const ignoresCase = (item: unknown): boolean => typeof item === 'boolean' || keys[0] === 'severity';
    return [setting]
      .flat()
      .some((item) =>
        ignoresCase(item) ? String(item).toLowerCase() === value.toLowerCase() : item === value,
      );
  },
  resource_type: (node, value) => node.resource_type === value,
  group: ({ config }, value) => typeof config?.group === 'string' && textFits(config.group, value),
  access: (node, value) => node.resource_type === 'model' && node.access === value,
  version: (node, value) => {
    if (!isVersioned(node)) return value === 'none' && node.resource_type === 'model';
    const order = String(node.version).localeCompare(String(node.latest_version), 'en', { numeric: true });
    return value === (order === 0 ? 'latest' : order < 0 ? 'old' : 'prerelease');
  },
  test_name: (node, value) =>
    isTest(node) &&
    textFits(node.resource_type === 'test' ? (node.test_metadata?.name ?? '') : node.name, value),
  test_type: (node, value) =>
    node.resource_type === 'test'
      ? ['data', ...(node.test_metadata ? ['generic', 'schema'] : ['singular'])].includes(value)
      : node.resource_type === 'unit_test' && value === 'unit',
  ...Object.fromEntries(
    ['exposure', 'metric', 'semantic_model', 'saved_query', 'unit_test'].map((type) => [type, named(type)]),
  ),
};

function unsupported(selector: string): Refusal {
  return new Refusal('invalid', msg('dbt_selector_unsupported', { selector, methods: Object.keys(METHODS) }));
}

function reach(start: Set<DbtNode>, side: 'parents' | 'children', depth = Infinity): Set<DbtNode> {
  const reached = new Set(start);
  for (let [layer, level] = [[...start], 0]; layer.length > 0 && level < depth; level++)
    layer = layer.flatMap((node) => node[side]).filter((node) => !reached.has(node) && reached.add(node));
  return reached;
}

/** The nodes of one criterion, such as `+tag:nightly`, with the tests of each. */
function nodesOf(criterion: string, { nodes, project }: Manifest): Set<DbtNode> {
  const { family, up, method: written, value = '', down } = CRITERION.exec(criterion)!.groups!;
  const usual = value.includes('/') ? 'path' : /\.(sql|py|csv)$/i.test(value) ? 'file' : 'fqn';
  const [method = '', ...keys] = (written ?? usual).split('.');
  if (
    !Object.hasOwn(METHODS, method) ||
    value === '' ||
    value.includes('${') ||
    (family && down !== undefined)
  )
    throw unsupported(criterion);
  const matched = new Set(nodes.filter((node) => METHODS[method]!(node, value, { keys, project })));
  const along = (side: 'parents' | 'children', depth: string | undefined): Set<DbtNode> =>
    reach(matched, side, depth === undefined ? 0 : depth === '' ? Infinity : Number(depth));
  const found = family
    ? [...reach(along('children', ''), 'parents')]
    : [...along('parents', up), ...along('children', down)];
  return new Set([...found, ...found.flatMap(({ children }) => children.filter(isTest))]);
}

/** Spaces part the terms of a union. */
export function termsOf(selectors: string[] = []): string[] {
  return selectors.flatMap((selector) => selector.trim().split(/\s+/));
}

/** Commas part the criteria of an intersection. */
export function nodesSelectedBy(term: string, manifest: Manifest): DbtNode[] {
  const [first, ...others] = term.split(',').map((criterion) => nodesOf(criterion, manifest));
  return [...first!].filter((node) => others.every((other) => other.has(node)));
}

/** dbt only warns of a term that matches nothing. Here it would take tasks offline. */
export function nodesRequiredBy(term: string, manifest: Manifest): DbtNode[] {
  const nodes = nodesSelectedBy(term, manifest);
  if (nodes.length > 0) return nodes;
  const names = manifest.nodes
    .filter((node) => !isTest(node))
    .flatMap(({ name, tags }) => [name, ...tags.map((tag) => `tag:${tag}`)]);
  const advice = suggestion(term.replace(/^[@\d]*\+|\+\d*$/g, ''), [...new Set(names)]);
  throw new Refusal('invalid', sentences(msg('dbt_selects_nothing', { selector: term }), advice));
}

/** Gives selectors that each mean one node to dbt. A qualified name alone also means a folder of that name. */
export function exactSelectors({ nodes }: Manifest): (node: DbtNode) => string {
  const meanings = new Map<string, number>();
  for (const { fqn } of nodes.filter(
    ({ resource_type: type }) => type !== 'source' && type !== 'unit_test',
  )) {
    for (const parts of [fqn, fqn.slice(1)].map((some) => some.join('.').split('.'))) {
      let name = '';
      for (const part of parts) meanings.set((name += `${part}.`), (meanings.get(name) ?? 0) + 1);
    }
  }
  // These signs cannot be escaped, but a wildcard stands in for them.
  const safe = (text: string): string => text.replace(/[\s,+@:*/[\]]|^-/g, '?');
  return (node) => {
    const name = node.fqn.join('.');
    const selector = `${/\.(sql|py|csv)$/i.test(name) ? 'fqn:' : ''}${safe(name)}`;
    if ((meanings.get(`${name}.`) ?? 0) <= 1 || fileOf(node) === '') return selector;
    return `${selector},package:${safe(node.package_name)},file:${safe(fileOf(node))}`;
  };
}
