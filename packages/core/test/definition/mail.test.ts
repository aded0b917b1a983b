import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { msg, translate } from '../../src/messages/message';
import { Refusal } from '../../src/refusal';

const FILES: Record<string, string> = {
  'page.html': '<style>p{color:red}@media print{p{margin:0}}</style>It cost $5 on ${sys_biz_day}.',
  'slip.txt': 'Hello\n{{ ds }}',
};

function readFile(path: string) {
  if (path === 'chart.png') throw new Refusal('invalid', msg('file_not_utf8', { path }));
  if (!(path in FILES)) throw new Refusal('not_found', msg('task_file_lacks', { path }));
  return { path, text: FILES[path] };
}

const read = (settings: string) =>
  readTaskFile('t.yaml', `tasks:\n  t:\n    mail: { connection: smtp, subject: Hi, ${settings} }`, readFile)!;

test('a mail task is read, and written back the same', () => {
  const { tasks, problems } = read('to: a@example.com, file: page.html, HTML: yes, attachments: chart.png');
  expect(problems).toEqual([]);
  expect(tasks[0].definition.mail).toMatchObject({
    to: ['a@example.com'],
    html: true,
    attachments: ['chart.png'],
  });
  expect(readTaskFile('t.yaml', writeTaskFile(tasks))!.tasks[0].definition).toEqual(tasks[0].definition);
});

test.each([
  ['body: Hello', /^t.yaml:3 mail.to: The mail needs at least one recipient/],
  ['to: []', /needs at least one recipient/],
  ['to: ops', /"ops" is not one mail address/],
  ['to: "a@example.com b@example.com"', /is not one mail address/],
  ['to: "a@example.com Bo <b@example.com>"', /is not one mail address/],
  ['to: a@example.com, from: "a@example.com, b@example.com"', /mail.from.*is not one mail address/],
  ['to: "${nobody}"', /nobody/],
  ['to: a@example.com, body: Hello, file: page.html', /either body or file/],
  ['to: a@example.com, file: slip.txt', /^slip.txt:2 /],
  ['to: a@example.com, attachments: [gone.csv]', /^t.yaml:3 .*do not include gone.csv/],
])('a mail with %s is refused', (settings, cause) => {
  const problems = read(settings).problems.map(
    ({ file, line, message }) => `${file}:${line} ${translate(message, 'en')}`,
  );
  expect(problems).toEqual([expect.stringMatching(cause)]);
});

test("another tool's YAML is not taken for ours because it says mail", () => {
  expect(readTaskFile('cron.yaml', 'backup: { schedule: nightly, mail: ops@example.com }')).toBeNull();
});
