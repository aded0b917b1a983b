import { readDays } from '@daywheel/core/calendar/read-days';
import { translateAll } from '@daywheel/core/messages/answers';
import { readProject } from '../src/project';

const problemsOf = (path, text) =>
  translateAll(readProject(new Map([[path, Buffer.from(text)]])).problems, 'zh').map(
    ({ message }) => message,
  );

test.each([
  ['shell: ls, timeot: 1h', '这里没有配置项“timeot”。是否想写“timeout”？'],
  ['shell: ls, timeout: 5', 'timeout：“5”缺少单位。请写 5s、5m、5h 或 5d。'],
  ['python: {file: /a.py}', 'python：必须是项目内的路径，从任务文件所在的文件夹算起。'],
  [
    'shell: ls, schedule: {cron: "0 22-2 * * *"}',
    'schedule.cron：“0 22-2 * * *”不是有效的 cron 表达式：范围不能首尾回绕，请拆成两段，例如 22-23,0-2。',
  ],
  [
    'shell: ls, schedule: {cron: "*/90 * * * *"}',
    'schedule.cron：cron 每小时都会重新计数，因此无法每 90 分钟触发一次。请用 every: { minutes: 90 } 代替 cron。',
  ],
  [
    'shell: "echo {{ next_ds }}"',
    "shell：{{ next_ds }} 属于 Airflow，不会被替换。请改写为：${session_date}。如需保留原文，请写 ${'{{ next_ds }}'}。",
  ],
])('the problem of a task with %s is told wholly in Chinese', (settings, problem) => {
  expect(problemsOf('a.yaml', `tasks:\n  a: {${settings}}`)).toEqual([problem]);
});

test.each([
  ['+a: {ecoh>: hi}', '不支持算子 ecoh>。是否想写“echo>”？'],
  ['+a: {loop>: many, _do: {echo>: hi}}', 'loop>：必须是整数。'],
  ['!include : ../b.dig', '“../b.dig”在项目之外。'],
])('the problem of the workflow %s is told wholly in Chinese', (text, problem) => {
  expect(problemsOf('a.dig', text)).toEqual([problem]);
});

test('the notes on a list of holidays are told wholly in Chinese', () => {
  const { notes } = readDays('2027-10-01\n以上', Date.UTC(2027, 0));
  expect(translateAll(notes, 'zh')).toEqual(['已略过：第 2 行（没有日期）。']);
});
