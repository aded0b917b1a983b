import { defineMessages } from '../../i18n/messages';

export const useMessages = defineMessages({
  en: {
    title: 'Checks',
    check: 'Check',
    result: 'Result',
    measured: 'Measured',
    expected: 'Expected',
    offending: 'The first offending rows',
    history: (name: string) => `History of ${name}`,
    noResults: 'No results yet',
    noResultsHint: 'The checks are made once the code has succeeded.',
    beforeRerun: 'before a rerun',
  },
  zh: {
    title: '数据校验',
    check: '校验项',
    result: '结果',
    measured: '实测值',
    expected: '预期',
    offending: '前几行问题数据',
    history: (name) => `${name} 的历史`,
    noResults: '还没有校验结果',
    noResultsHint: '代码运行成功后才会校验。',
    beforeRerun: '重跑之前',
  },
});
