import { defineMessages, plural } from '../../i18n/messages';

export const useMessages = defineMessages({
  en: {
    log: 'Log',
    search: 'Search the log',
    searching: 'Searching…',
    matches: (count: number, more: boolean) => `${plural(count, 'matching line')}${more ? ' so far' : ''}`,
    findMore: 'Find more',
    following: 'Following',
    wrap: 'Wrap long lines',
    toStart: 'Go to the start',
    toEnd: 'Go to the end',
    download: 'Download the log',
    nothingYet: 'No output yet',
    wroteNothing: 'This attempt wrote nothing',
  },
  zh: {
    log: '日志',
    search: '搜索日志',
    searching: '搜索中…',
    matches: (count, more) => `${more ? '已找到' : '共'} ${count} 行匹配`,
    findMore: '继续查找',
    following: '实时跟踪',
    wrap: '自动换行',
    toStart: '跳到开头',
    toEnd: '跳到末尾',
    download: '下载日志',
    nothingYet: '暂无输出',
    wroteNothing: '本次执行没有输出',
  },
});
