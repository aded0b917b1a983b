import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { translateAll } from '../../src/messages/answers';

const read = (settings: string) =>
  translateAll(readTaskFile('tasks.yaml', `tasks:\n  a: { ${settings} }\n`), 'en');

test.each([
  'python',
  'python:3.12-slim',
  'docker:27',
  'Registry.example.com:5000/team/etl__v2:1.4_RC',
  `ghcr.io/a/b@sha256:${'0'.repeat(64)}`,
])('%s is an image', (image) => {
  expect(read(`shell: x, image: " ${image} "`)).toMatchObject({
    problems: [],
    tasks: [{ definition: { image } }],
  });
});

test.each([
  '--privileged',
  '-v=/:/host',
  'alpine --privileged',
  'oci-archive:/tmp/image.tar',
  'docker-archive:image.tar',
  'dir:folder',
  'dir:5000/folder',
  'containers-storage:alpine',
  'docker://alpine',
  '/var/lib/rootfs',
  '../rootfs',
  'Python',
  'etl:${tag}',
  '',
  `${'a-'.repeat(240)}!`,
])('"%s" is refused as an image', (image) => {
  expect(read(`shell: x, image: "${image}"`).problems).toMatchObject([
    { line: 2, message: expect.stringContaining('is not the name of an image') },
  ]);
});

test.each([
  ['memory: 512m, cpus: 0.50', { memory: '512MB', cpus: 0.5 }],
  ['memory: 2048 MiB, cpus: "2"', { memory: '2GB', cpus: 2 }],
  ['Memory: 1.5Gi', { memory: '1536MB' }],
])('resources of %s have one spelling, which a pull keeps', (typed, resources) => {
  const { tasks } = read(`python: x, image: a, resources: { ${typed} }`);
  expect(tasks[0].definition.resources).toEqual(resources);
  expect(readTaskFile('tasks.yaml', writeTaskFile(tasks)).tasks[0].definition).toEqual(tasks[0].definition);
});

test.each([
  ['shell: x, image: a, resources: { memory: 512 }', 'Write it as 512MB'],
  ['shell: x, image: a, resources: { memory: 1MB }', 'at least 16MB'],
  ['shell: x, image: a, resources: { cpus: 500m }', 'such as 0.5 or 2'],
  ['shell: x, image: a, resources: { cpus: 0 }', 'such as 0.5 or 2'],
  ['shell: x, image: a, memory: 1GB', 'resources'],
  ['shell: x, docker: { image: a }', 'image'],
  ['shell: x, resources: { memory: 1GB }', 'needs an image too'],
  ['virtual: true, image: a', 'Only a shell, Python or dbt task'],
])('%s is refused', (settings, message) => {
  expect(read(settings).problems).toMatchObject([{ message: expect.stringContaining(message) }]);
});
