import { defineMessages } from '../../../i18n/messages';

export const useMessages = defineMessages({
  en: {
    wait: 'Wait for data',
    waitsFor: 'What to wait for',
    kinds: { none: 'Nothing', file: 'A file', sql: 'A query', http: 'A URL', shell: 'A command' },
    hints: {
      none: 'It starts as soon as its plan time has come and its upstreams are met.',
      file: 'It starts once the file is there. Until then it holds no worker.',
      sql: 'It starts once the first cell is true, or a number other than zero. Until then it holds no worker.',
      http: 'It starts once the answer is a 2xx. Until then it holds no worker.',
      shell: 'It starts once the command exits with status 0. Until then it holds no worker.',
    },
    path: "Path or glob on the pool's workers",
    query: 'Query to wait for',
    command: 'Command to wait for',
    every: 'Probe every',
  },
  zh: {
    wait: '等待数据',
    waitsFor: '等待对象',
    kinds: { none: '不等待', file: '文件', sql: '查询', http: 'URL', shell: '命令' },
    hints: {
      none: '到达计划时间且上游满足后即开始运行。',
      file: '文件出现后开始运行，等待期间不占用执行节点。',
      sql: '查询的第一个值为真或非零后开始运行，等待期间不占用执行节点。',
      http: '返回 2xx 后开始运行，等待期间不占用执行节点。',
      shell: '命令的退出码为 0 后开始运行，等待期间不占用执行节点。',
    },
    path: '执行节点上的路径或通配符',
    query: '等待的查询',
    command: '等待的命令',
    every: '探测间隔',
  },
});
